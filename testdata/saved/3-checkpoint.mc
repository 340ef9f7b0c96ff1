[M2] (life) level 6
#R B3/S23:T12,10
#G 9
#N glider
#O Richard Guy, 1969
#C life checkpoint 1 start=8c286e6cc4557b0d state=56166e8af3608e06
$.*.*$..**$..*$
4 1 0 0 0
5 2 0 0 0
6 0 0 0 3
