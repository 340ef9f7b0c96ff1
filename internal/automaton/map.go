package automaton

import (
	"encoding/base64"
	"fmt"
	"strings"
)

// parseMap reads a truth table in base64. Its length tells the neighbourhood.
func parseMap(data string) (Automaton, error) {
	packed, mask, err := decodeMap(data)
	if err != nil {
		return Automaton{}, err
	}
	return Automaton{
		name: mapName(packed),
		family: Tabulate(func(n Neighbourhood) bool {
			i := n.among(mask | Centre)
			if mask == hexagonal {
				i = rowsReversed(i)
			}
			return mapBit(packed, i) != 0
		}),
	}, nil
}

func decodeMap(data string) (packed []byte, neighbours Neighbourhood, err error) {
	data = strings.TrimRight(data, "=")
	neighbours = mapNeighbours(data)
	if neighbours == 0 {
		return nil, 0, fmt.Errorf("MAP takes 86 base64 characters, not %d", len(data))
	}
	packed, err = base64.RawStdEncoding.DecodeString(data)
	if err != nil {
		return nil, 0, fmt.Errorf("MAP: %w", err)
	}
	return packed, neighbours, nil
}

func mapNeighbours(data string) Neighbourhood {
	return map[int]Neighbourhood{86: Moore, 22: hexagonal, 6: vonNeumann}[len(data)]
}

func mapName(packed []byte) string { return "MAP" + base64.RawStdEncoding.EncodeToString(packed) }

// mapBit returns entry i of a truth table, which starts at the highest bit of its first byte.
func mapBit(packed []byte, i int) byte { return packed[i/8] >> (7 - i%8) & 1 }

// rowsReversed exchanges the top and the bottom row of a hexagonal neighbourhood, whose rows have 2, 3 and 2 cells.
func rowsReversed(cells int) int { return cells&0b11<<5 | cells&0b11100 | cells>>5 }

// otherHexagonalOrder respells a hexagonal MAP rule, and returns any other name as it is.
//
// Golly lists the rows of that neighbourhood from the bottom up in a plain rule, and from the top down under
// Generations and markings. This turns either spelling of a table into the other.
func otherHexagonalOrder(name string) string {
	if !strings.HasPrefix(strings.ToLower(name), "map") {
		return name
	}
	packed, neighbours, err := decodeMap(name[len("map"):])
	if err != nil || neighbours != hexagonal {
		return name
	}
	other := make([]byte, len(packed))
	for i := range 8 * len(packed) {
		other[i/8] |= mapBit(packed, rowsReversed(i)) << (7 - i%8)
	}
	return mapName(other)
}
