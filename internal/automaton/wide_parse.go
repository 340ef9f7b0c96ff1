package automaton

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// isWide reports whether a name in lower case is meant for [parseWide].
func isWide(lower string) bool {
	first, _, _ := strings.Cut(lower, ",")
	hasCommas := first != lower && strings.Trim(strings.TrimPrefix(first, "r"), "0123456789") == ""
	return hasCommas && (startsNumber(lower, 'r') || strings.Count(lower, ",") >= 4)
}

// A wideSpelling is what a name says of a [Wide] rule.
type wideSpelling struct {
	radius, states, middle int
	birth, survival        []stretch
	around                 string // what follows the N
}

// maxStretches bounds a list of counts, each of which needs code of its own.
const maxStretches = 10_000

// parseWide reads Mirek Wojtowicz's R5,C0,M1,S34..58,B34..45,NM, Kellie Evans's 5,34,45,34,58 and LifeViewer's
// R5,C2,S33-57,B34-45.
func parseWide(lower string) (Automaton, error) {
	s, err := splitWide(strings.ToUpper(lower))
	if err != nil {
		return Automaton{}, err
	}
	w, err := s.rule()
	if err != nil {
		return Automaton{}, err
	}
	if w.radius == 1 && !w.triangular {
		return s.narrowed(w)
	}
	return Automaton{name: s.name(), family: w}, nil
}

func splitWide(text string) (s wideSpelling, err error) {
	if parts := strings.Split(text, ","); text[0] != 'R' {
		if len(parts) != 5 {
			return s, errors.New("a rule of bare numbers has five, as in 5,34,45,34,58")
		}
		text = fmt.Sprintf("R%s,M1,B%s..%s,S%s..%s", parts[0], parts[1], parts[2], parts[3], parts[4])
	}
	text, around, named := strings.Cut(text, ",N")
	if s.around = around; !named {
		s.around = "M"
	}
	numbers, lists := map[byte]*int{'R': &s.radius, 'C': &s.states, 'M': &s.middle}, map[byte]*[]stretch{'B': &s.birth, 'S': &s.survival}
	var letter byte
	var seen []byte
	for part := range strings.SplitSeq(strings.TrimSuffix(text, ","), ",") {
		value := part
		if part != "" && (numbers[part[0]] != nil || lists[part[0]] != nil) {
			if letter, value = part[0], part[1:]; slices.Contains(seen, letter) {
				return s, fmt.Errorf("it gives %c twice", letter)
			}
			seen = append(seen, letter)
		}
		stretch, ok := parseStretch(value)
		switch list := lists[letter]; {
		case list != nil && value == "" && part != "":
		case list != nil && ok && stretch.first > stretch.last:
			return s, fmt.Errorf("the counts %.30s run backwards", value)
		case list != nil && ok:
			*list = append(*list, stretch)
		case ok && value != part && stretch.first == stretch.last:
			*numbers[letter] = stretch.first
		default:
			return s, fmt.Errorf("cannot read %.20q; write the rule in the form R5,C0,M1,S34..58,B34..45,NM", part)
		}
	}
	if !slices.Contains(seen, 'S') || !slices.Contains(seen, 'B') {
		return s, errors.New("it needs an S and a B, as in R5,C0,M1,S34..58,B34..45,NM")
	}
	return s, nil
}

// parseStretch reads 3, 3-5 or 3..5.
func parseStretch(text string) (s stretch, ok bool) {
	from, to, isRange := strings.Cut(strings.Replace(text, "..", "-", 1), "-")
	if !isRange {
		to = from
	}
	first, firstErr := strconv.ParseUint(from, 10, 31)
	last, lastErr := strconv.ParseUint(to, 10, 31)
	return stretch{int(first), int(last)}, firstErr == nil && lastErr == nil
}

// rule checks the spelling, and brings it into the form that has no M.
func (s *wideSpelling) rule() (w Wide, err error) {
	switch s.states = max(s.states, 2); {
	case s.states > MaxStates:
		return w, fmt.Errorf("a rule has at most %d states, not %d", MaxStates, s.states)
	case s.middle > 1:
		return w, errors.New("its M is 1 if a cell counts itself, and else 0")
	}
	var stateDigits string
	if w.hood, stateDigits, err = parseHood(s.around, s.radius); err != nil {
		return w, err
	}
	if w.shape == 'W' { // the middle has its own weight, and Golly adds nothing to that
		s.middle = 0
	}
	stateWeights := make([]byte, s.states)
	stateWeights[1] = 1
	if strings.Contains(s.around, ",") && len(stateDigits) != s.states {
		return w, fmt.Errorf("it has %d states, and weights for %d", s.states, len(stateDigits))
	}
	for i := range stateDigits {
		stateWeights[i] = hexadecimal(stateDigits[i:][:1])
	}
	w.states, w.stateWeights = s.states, string(stateWeights)

	most := (w.most - w.uncounted()) * int(slices.Max(stateWeights))
	if s.birth, err = tidied(s.birth, 0, most); err != nil {
		return w, err
	}
	if s.survival, err = tidied(s.survival, s.middle, most); err != nil {
		return w, err
	}
	if s.states > 2 && len(s.birth) > 0 && s.birth[0].first == 0 {
		return w, errors.New("with a range, B0 needs two states")
	}
	empty := (w.most + w.least) * w.StateWeight(0)
	w.birth, w.survival = sumsOf(s.birth, -empty), sumsOf(s.survival, w.uncounted()-empty)
	return w, nil
}

// tidied sorts and joins some counts, without the 1 that the middle may add. Older programs allow counts that cannot
// occur for lack of that 1, or because of it.
func tidied(counts []stretch, middle, most int) (tidy []stretch, err error) {
	slices.SortFunc(counts, func(a, b stretch) int { return a.first - b.first })
	for _, c := range counts {
		if c.last > most+1 {
			return nil, fmt.Errorf("its neighbourhood counts up to %d, not %d", most+middle, c.last)
		}
		c = stretch{max(c.first-middle, 0), min(c.last-middle, most)}
		switch last := len(tidy) - 1; {
		case c.first > c.last:
		case last >= 0 && c.first <= tidy[last].last+1:
			tidy[last].last = max(tidy[last].last, c.last)
		default:
			tidy = append(tidy, c)
		}
	}
	if len(tidy) > maxStretches {
		return nil, fmt.Errorf("a list of counts may have %d parts, not %d", maxStretches, len(tidy))
	}
	return tidy, nil
}

// name returns the canonical spelling. That is Wojtowicz's where older programs read it, and else LifeViewer's.
// With B0 it is always the second, since Golly runs such a rule wrongly if the middle counts.
func (s *wideSpelling) name() string {
	name := fmt.Sprintf("R%d,C%d,", s.radius, s.states)
	if s.states == 2 {
		name = fmt.Sprintf("R%d,C0,", s.radius)
	}
	if len(s.birth) == 1 && len(s.survival) == 1 && s.birth[0].first > 0 && strings.ContainsAny(s.around[:1], "MNC") {
		return fmt.Sprintf("%sM1,S%d..%d,B%d..%d,N%s", name, s.survival[0].first+1, s.survival[0].last+1, s.birth[0].first, s.birth[0].last, s.around)
	}
	list := func(counts []stretch) string {
		parts := make([]string, len(counts))
		for i, c := range counts {
			if parts[i] = strconv.Itoa(c.first); c.last > c.first {
				parts[i] += "-" + strconv.Itoa(c.last)
			}
		}
		return strings.Join(parts, ",")
	}
	return strings.TrimSuffix(fmt.Sprintf("%sS%s,B%s,N%s", name, list(s.survival), list(s.birth), s.around), ",NM")
}
