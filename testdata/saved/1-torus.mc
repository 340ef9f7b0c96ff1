[M2] (life)
#R B3/S23:T12,10
#G 9
#N Glider
#O Richard Guy
#C It travels.
$.*.*$..**$..*$
4 1 0 0 0
5 2 0 0 0
6 0 0 0 3
