package kernel

// Every 64-bit Arm processor that Go runs on has NEON.
func vectorSets() []*Set {
	return []*Set{{
		Name: "neon", Lanes: 2, diagram: diagramNEON, transpose: transposeNEON,
		life: routines{lifeRowsNEON, lifeSquareNEON}, counts: routines{countsRowsNEON, countsSquareNEON},
	}}
}
