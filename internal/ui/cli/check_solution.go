package cli

// checkSolution checks the function gameOfLife in a source file.
func (p *program) checkSolution(checkFlags, string) error {
	return usagef("a source file cannot be checked yet")
}

// checkFilter checks a command that reads boards and writes their next generations.
func (p *program) checkFilter(checkFlags, []string) error {
	return usagef("a command cannot be checked yet")
}
