package quad

// Equal reports whether two trees, of any stores, have the same state in every cell.
func (t *Tree) Equal(other *Tree) bool {
	// A store has each square once, so a square of one tree can only ever equal one of the other.
	twin := map[ID]ID{Empty: Empty}
	var same func(a, b [4]ID) bool
	same = func(a, b [4]ID) bool {
		for i := range a {
			known, ok := twin[a[i]]
			switch {
			case ok && known == b[i]:
			case ok, b[i] == Empty:
				return false
			case a[i]&leafFlag != 0:
				for p := range max(t.planes, other.planes) {
					if *t.plane(a[i], p) != *other.plane(b[i], p) {
						return false
					}
				}
			case !same(t.Node(a[i]).All(), other.Node(b[i]).All()):
				return false
			}
			twin[a[i]] = b[i]
		}
		return true
	}
	a, levelA := t.core()
	b, levelB := other.core()
	return levelA == levelB && same(a, b)
}

// core returns the quarters and the level of the smallest root that would hold the cells.
func (t *Tree) core() (quarters [4]ID, level int) {
	for quarters, level = t.Node(t.Root).All(), t.Level; level > LeafLevel+1; level-- {
		var inner [4]ID
		for i, id := range quarters {
			rest := t.Node(id).All()
			inner[i], rest[3-i] = rest[3-i], Empty
			if rest != [4]ID{} {
				return quarters, level
			}
		}
		quarters = inner
	}
	return quarters, level
}
