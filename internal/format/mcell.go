package format

import (
	"fmt"
	"math/big"
	"regexp"
	"strings"

	"github.com/life/life/fault"
	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/format/scan"
	"github.com/life/life/rule"
)

// IsMCellHeader reports whether line starts an MCell file.
func IsMCellHeader(line string) bool { return scan.HasPrefixFold(line, "#MCell") }

var (
	// mcellAge matches a live cell under a rule of two states, where the letters tell only how old it is.
	mcellAge = regexp.MustCompile(`[a-jp-y]?[A-X]`)
	// mcellHighState matches a state above 24, whose prefixes are a to j where RLE has p to y.
	mcellHighState = regexp.MustCompile(`[a-j][A-X]`)
)

// mcellWireWorld is WireWorld as a rule of MCell's family "Rules table".
const mcellWireWorld = "1,0,0,0,0,0,0,0,0,0,0,0,0,2,2,2,2,2,2,2,2,2,0,3,3,3,3,3,3,3,3,3,0,3,1,1,3,3,3,3,3,3"

// An mcellReader reads the format of Mirek's Cellebration, whose lines all start with a keyword.
type mcellReader struct {
	*Decoder
	game          string // the family of rules
	rule          string // in the game's notation; a long one takes several lines
	golly         bool   // #GOLLY has named the rule, which then counts over the game's
	width, height int64  // of the board
	wrap          bool
}

func mcellKeyword(line string) (keyword, value string) {
	end := strings.IndexAny(line+" ", scan.Blanks)
	return strings.ToUpper(line[:end]), scan.Trim(line[end:])
}

// ReadMCell reads a file of Mirek's Cellebration.
func (d *Decoder) ReadMCell() error {
	r := &mcellReader{Decoder: d, game: "Life"}
	for line := range d.Lines {
		if keyword, _ := mcellKeyword(line); keyword == "#L" {
			d.Unread(line)
			break
		}
		if err := r.setting(line); err != nil {
			return err
		}
	}
	if !r.golly {
		r.setGameRule()
	}
	if r.hasBoard() {
		grid := rule.Box
		if r.wrap {
			grid = rule.Torus
		}
		d.Ref.Grid = grid(r.width, r.height)
		d.X, d.Y = d.Corner()
	}
	d.setRuns(r.cells)
	return nil
}

// setGameRule takes the rule of #GAME and #RULE. Only some families spell their rules as Golly does. The others' might
// parse, and mean something else.
func (r *mcellReader) setGameRule() {
	switch game := strings.ToLower(r.game); {
	case game == "life", r.rule != "" && (game == "generations" || game == "larger than life"):
		r.nameRule(r.rule)
	case strings.EqualFold(r.rule, "WireWorld"), game == "rules table" && strings.TrimSuffix(r.rule, ",") == mcellWireWorld:
		r.nameRule("WireWorld")
	case game == "generations", game == "larger than life":
		r.RuleErr = r.Errorf("the game %s needs a #RULE", r.game)
	default:
		r.RuleErr = &fault.File{Name: r.Origin, Err: fmt.Errorf("MCell's family of rules %.30q is not supported", r.game)}
	}
}

func (r *mcellReader) hasBoard() bool { return r.width > 0 || r.height > 0 }

// setting reads a line that has no cells.
func (r *mcellReader) setting(line string) error {
	switch keyword, value := mcellKeyword(line); keyword {
	case "#GAME":
		r.game = value
	case "#GOLLY":
		r.nameRule(value)
		r.golly = value != ""
	case "#RULE":
		if !strings.HasSuffix(r.rule, ",") || len(r.rule) > len(mcellWireWorld) {
			r.rule = ""
		}
		r.rule += value
	case "#BOARD":
		_, err := fmt.Sscanf(strings.ToLower(value), "%dx%d", &r.width, &r.height)
		if err != nil || min(r.width, r.height) < 0 || max(r.width, r.height) > maxImageSide {
			return r.Errorf("expected the board's size, as in 100x80, found %.30q", value)
		}
	case "#WRAP":
		r.wrap = value == "1"
	case "#D", "#N":
		return r.hashLine(line)
	default:
		if line != "" && line[0] != '#' {
			return r.Errorf("expected a line that starts with #, found %.30q", line)
		}
	}
	return nil
}

func (r *mcellReader) cells(runs *runList) error {
	var live field.Rect
	cursor := rleCursor{Decoder: r.Decoder, out: &Spanner{yield: func(span field.Span) bool {
		for x, length := range span.Runs() {
			runs.addTo(span.Plane, x, span.Y, length)
		}
		live = live.Union(span.Bounds())
		return true
	}}}
	ages := r.RuleErr == nil && automaton.Of(r.Rule).States() == 2
	for line := range r.Lines {
		if startsPattern(line) {
			r.More = true
			break
		}
		var err error
		switch keyword, value := mcellKeyword(line); keyword {
		case "#L":
			if ages {
				value = mcellAge.ReplaceAllString(value, "o")
			} else {
				value = mcellHighState.ReplaceAllStringFunc(value, func(cell string) string { return string(cell[0]-'a'+'p') + cell[1:] })
			}
			_, err = cursor.feed([]byte(value))
		case "#GAME", "#GOLLY", "#RULE", "#BOARD", "#WRAP":
			err = r.Errorf("%s must come before the cells", keyword)
		default:
			err = r.setting(line)
		}
		if err != nil || runs.err != nil {
			return err
		}
	}
	cursor.endPrefix()
	cursor.out.flush()
	if r.hasBoard() {
		runs.x, runs.y = mcellShift(r.width, live.X, live.W), mcellShift(r.height, live.Y, live.H)
	} else {
		r.Width, r.Height = live.X+live.W, live.Y+live.H
	}
	return nil
}

// mcellShift centres the live cells along one side of the board. As in Golly, a spare cell goes before them, and so
// does the file's own margin, as far as there is room for it.
func mcellShift(side, margin, length int64) *big.Int {
	shift := -(side / 2) + (side-length+1)/2
	if length <= side {
		shift = min(shift, -(side/2)+side-length-margin)
	}
	return big.NewInt(shift)
}
