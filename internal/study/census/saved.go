package census

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/life/life/internal/input"
	"github.com/life/life/internal/study/objects"
	"github.com/life/life/internal/sys/spell"
	"github.com/life/life/rule"
)

const savedFormat, savedVersion = "life census", 2

// saved is a census as JSON, which is also its checkpoint. Names and shares are only for other readers.
type saved struct {
	Format   string          `json:"format"`
	Version  int             `json:"version,string"`
	Rule     string          `json:"rule"`
	RuleFile string          `json:"rule_file,omitzero"`
	Symmetry string          `json:"symmetry"`
	Seed     string          `json:"seed"`
	From     int64           `json:"from,string"`
	Soups    int64           `json:"soups,string"`
	Objects  int64           `json:"objects,string"`
	Census   []savedEntry    `json:"census"`
	Records  []savedEntry    `json:"records,omitzero"`
	Longest  []savedLifespan `json:"longest_lived"`
}

type savedEntry struct {
	Code  string   `json:"apgcode"`
	Name  string   `json:"name,omitzero"`
	Count int64    `json:"count,string"`
	Share float64  `json:"share,string,omitzero"`
	Soups []string `json:"soups"`
}

type savedLifespan struct {
	Soup      string `json:"soup"`
	SettledBy int64  `json:"settled_by,string"`
}

// WriteJSON writes all of the census, for [Read].
func (c *Census) WriteJSON(w io.Writer) error {
	s := saved{
		Format: savedFormat, Version: savedVersion, Rule: c.Rule.String(), RuleFile: c.Rule.Source(), Symmetry: c.Symmetry.String(),
		Seed: c.Seed, From: c.From, Soups: c.Soups, Objects: c.Objects(), Census: []savedEntry{}, Longest: []savedLifespan{},
	}
	for _, e := range c.entriesAndRecords() {
		if isRecord(e.Code) {
			s.Records = append(s.Records, savedEntry{Code: e.Code, Count: e.Objects, Soups: c.SoupNames(e.Samples)})
		} else {
			s.Census = append(s.Census, savedEntry{e.Code, e.Name, e.Objects, e.Share, c.SoupNames(e.Samples)})
		}
	}
	for _, l := range c.Longest {
		s.Longest = append(s.Longest, savedLifespan{c.SoupName(l.Soup), l.SettledBy})
	}
	text, err := json.MarshalIndent(s, "", " ")
	if err != nil {
		return err
	}
	var safe strings.Builder
	for line := range strings.SplitSeq(string(text), "\n") {
		safe.WriteString(spell.Printable(line) + "\n")
	}
	_, err = io.WriteString(w, safe.String())
	return err
}

// Read returns the census in a file that [Census.WriteJSON] wrote.
func Read(text []byte) (*Census, error) {
	var s saved
	err := json.Unmarshal(bytes.TrimPrefix(text, []byte("\ufeff")), &s)
	_, broken := errors.AsType[*json.SyntaxError](err)
	switch {
	case broken:
		return nil, fmt.Errorf("it is not JSON, or is cut short: %w", err)
	case s.Format != savedFormat:
		return nil, errors.New("it is not a census that life has saved")
	case s.Version > savedVersion:
		return nil, fmt.Errorf("it is a census of version %d, and this life reads up to %d", s.Version, savedVersion)
	}
	c := new(Census)
	if err == nil {
		err = s.fill(c)
	}
	if err != nil {
		return nil, fmt.Errorf("the census is damaged: %w", err)
	}
	return c, nil
}

func (s *saved) fill(c *Census) (err error) {
	c.Seed, c.From, c.Soups, c.Counts = s.Seed, s.From, s.Soups, map[string]Count{}
	if s.RuleFile != "" {
		c.Rule, err = rule.Read(strings.NewReader(s.RuleFile), s.Rule)
	} else {
		c.Rule, err = rule.Parse(s.Rule)
	}
	if err != nil {
		return err
	}
	if c.Symmetry, err = input.ParseSymmetry(s.Symmetry); err != nil {
		return err
	}
	if s.Soups < 0 || s.Soups > MaxSoups {
		return fmt.Errorf("it has %d soups", s.Soups)
	}
	left := s.Objects
	for i, e := range slices.Concat(s.Census, s.Records) {
		count := Count{Objects: e.Count}
		for _, name := range e.Soups {
			soup, err := c.soupOf(name)
			if err != nil {
				return err
			}
			count.Samples = append(count.Samples, soup)
		}
		_, twice := c.Counts[e.Code]
		isPlaced := isRecord(e.Code) == (i >= len(s.Census))
		hasSamples := len(e.Soups) > 0 && int64(len(e.Soups)) <= min(e.Count, maxSamples) && slices.IsSorted(count.Samples)
		if !isRecord(e.Code) {
			left -= e.Count
		}
		if twice || !isCode(e.Code) || !isPlaced || !hasSamples || left < 0 {
			return fmt.Errorf("the entry for %.40q cannot be right", e.Code)
		}
		c.Counts[e.Code] = count
	}
	if left != 0 {
		return fmt.Errorf("its counts do not add up to %d", s.Objects)
	}
	for _, l := range s.Longest {
		soup, err := c.soupOf(l.Soup)
		if err != nil {
			return err
		}
		if l.SettledBy < 1 || l.SettledBy > maxGenerations {
			return fmt.Errorf("no soup is found to settle by generation %d", l.SettledBy)
		}
		c.noteLifespan(Lifespan{soup, l.SettledBy})
	}
	// In version 1, C2_2 was the wide form for every seed.
	if s.Version == 1 && c.Symmetry.String() == "C2_2" && c.Symmetry.For(c.Seed) == c.Symmetry {
		c.Symmetry = input.WideC2()
	}
	return c.Check()
}

// soupOf returns the number of one of the census's soups.
func (c *Census) soupOf(name string) (int64, error) {
	soup, err := strconv.ParseInt(strings.TrimPrefix(name, c.Symmetry.SoupName(c.Seed)), 10, 64)
	if err != nil || name != c.SoupName(soup) || soup < c.From || soup-c.From >= c.Soups {
		return 0, fmt.Errorf("%.60q is not one of its soups", name)
	}
	return soup, nil
}

func isCode(text string) bool {
	return text == objects.Pathological ||
		strings.Contains(text, "_") && strings.Trim(text, "_0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ") == ""
}

// Continues refuses a census of another search.
func (c *Census) Continues(s Search) error {
	if c.Symmetry == input.WideC2() && s.Symmetry.String() == "C2_2" { // the one is a form of the other
		s.Symmetry = c.Symmetry
	}
	for _, setting := range [][3]string{
		{"rule", c.Rule.String(), s.Rule.String()}, {"symmetry", c.Symmetry.String(), s.Symmetry.String()},
		{"seed", c.Seed, s.Seed}, {"first soup", fmt.Sprint(c.From), fmt.Sprint(s.From)},
	} {
		if setting[1] != setting[2] {
			return fmt.Errorf("it is of another search, whose %s is %.80q and not %.80q", setting[0], setting[1], setting[2])
		}
	}
	if c.Rule.Source() != s.Rule.Source() {
		return fmt.Errorf("it is of another search, whose rule file for %.80q is not the same", c.Rule)
	}
	return nil
}
