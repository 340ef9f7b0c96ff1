package lesson

// A Suspect is one way to make one of the usual mistakes, for a check that has boards of its own.
type Suspect struct {
	Key, Name, Detail, Cure string
	Step                    func(Matrix) Matrix // returns the next generation, as the mistake has it
}

// Suspects lists them all, from the most common.
func (e Exercise) Suspects() (all []Suspect) {
	for _, m := range e.mistakes() {
		for _, v := range m.variants {
			changed := e.rightModel()
			v.change(&changed)
			all = append(all, Suspect{m.key, m.name, v.detail, m.cure, func(rows Matrix) (next Matrix) {
				for _, cells := range changed.step(gridOf(rows)) {
					row := make([]uint8, len(cells))
					for x, cell := range cells {
						row[x] = uint8(cell)
					}
					next = append(next, row)
				}
				return next
			}})
		}
	}
	return all
}
