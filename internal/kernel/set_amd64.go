package kernel

import "golang.org/x/sys/cpu"

//go:noescape
func lookUpAVX2(dst, src *Square, rows, columns uint64, tables *lookupTables) (changed uint64)

func vectorSets() (sets []*Set) {
	if cpu.X86.HasAVX512F && cpu.X86.HasAVX512VBMI2 {
		sets = append(sets, &Set{
			Name: "avx512", Lanes: 8, diagram: diagramAVX512, transpose: transposeAVX512, lookUp: lookUpAVX2,
			life: routines{lifeRowsAVX512, lifeSquareAVX512}, counts: routines{countsRowsAVX512, countsSquareAVX512},
		})
	}
	if cpu.X86.HasAVX2 {
		sets = append(sets, &Set{
			Name: "avx2", Lanes: 4, diagram: diagramAVX2, transpose: transposeAVX2, lookUp: lookUpAVX2,
			life: routines{lifeRowsAVX2, lifeSquareAVX2}, counts: routines{countsRowsAVX2, countsSquareAVX2},
		})
	}
	return sets
}
