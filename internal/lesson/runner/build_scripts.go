package runner

import (
	"context"
	"errors"
)

// The harnesses of Python and JavaScript load the source and find the function themselves.

func (s *source) buildPython(context.Context) ([]string, error) {
	python, err := s.tool("python3", "python")
	if err != nil {
		return nil, err
	}
	err = errors.Join(s.write("source", s.text), s.write("life_harness.py", harness("harness.py")))
	return []string{python, "-B", "-X", "utf8", "life_harness.py", s.path, s.home, scriptOrder(s.text)}, err
}

func (s *source) buildJavaScript(context.Context) ([]string, error) {
	node, err := s.tool("node", "nodejs")
	if err != nil {
		return nil, err
	}
	err = errors.Join(s.write("source", s.text), s.write("life_harness.cjs", harness("harness.cjs")))
	const deepStack = "--stack-size=3000" // KiB: a call for each cell of the largest board
	return []string{node, deepStack, "life_harness.cjs", s.path, s.home, scriptOrder(s.text)}, err
}
