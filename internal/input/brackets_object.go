package input

import "github.com/life/life/internal/sys/lazy"

// A matrix may be a member of a JSON object: `{"matrix": [[0, 1], [1, 0]]}`. The other members are left out.

// atObject matches an object up to its first list of lists. Its groups are the brace, the members before the list,
// and the list's key.
var atObject = lazy.Regexp(`^(\{\s*)(["'\w][^{}]*?,\s*)??(["']?\w+["']?\s*:\s*)"?\[\s*\[`)

var atMember = lazy.Regexp(`^\{\s*["']\w+["']\s*:`)

// enterObject reads up to the matrix in an object, if one comes next.
func (r *bracketReader) enterObject() (inObject bool, _ error) {
	if r.next() != '{' {
		return false, nil
	}
	parts := atObject().FindSubmatch(r.Ahead(lookAhead))
	if parts == nil && atMember().Match(r.Ahead(lookAhead)) {
		return false, r.Errorf(`expected a list of rows among the first members of the object, as in {"matrix": [[0,1],[1,0]]}`)
	} else if parts == nil {
		return false, nil
	}
	brace, members, key := parts[1], parts[2], parts[3]
	r.take(brace)
	if len(members) > 0 {
		r.Pass(members)
		r.leaveOutMembers()
	}
	r.take(key)
	return true, nil
}

// leaveObject reads the rest of an object after its matrix.
func (r *bracketReader) leaveObject() error {
	r.passQuote()
	r.space()
	if r.next() == ',' {
		r.leaveOutMembers()
		r.passMembers()
	}
	if r.next() != '}' {
		return r.expected("} after the matrix")
	}
	r.take(r.Ahead(1))
	return nil
}

func (r *bracketReader) leaveOutMembers() {
	r.Warn("the other members of the object around the matrix are skipped")
	r.LeaveOut("other members of an object")
}

// passMembers passes over all that comes before the brace that ends an object.
func (r *bracketReader) passMembers() {
	depth, inString := 0, false
	for char := r.next(); char != 0 && (char != '}' || inString || depth > 0); char = r.next() {
		switch {
		case char == '\\':
			r.Pass(r.Ahead(1))
		case char == '"':
			inString = !inString
		case char == '{' && !inString:
			depth++
		case char == '}' && !inString:
			depth--
		}
		r.Pass(r.Ahead(1))
	}
}
