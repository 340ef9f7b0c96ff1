package cli

import (
	"errors"
	"fmt"
	"math/big"
	"net"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/life/life/cells"
	"github.com/life/life/internal/picture"
	"github.com/life/life/internal/sys/spell"
	"github.com/life/life/internal/ui/setup"
)

// A value is a flag with a parser of its own.
type value[T any] struct {
	into  *T
	parse func(string) (T, error)
	text  string
}

func (v *value[T]) Set(text string) (err error) {
	v.text = text
	*v.into, err = v.parse(strings.TrimSpace(text))
	return err
}

func (v *value[T]) String() string { return v.text }
func (v *value[T]) Type() string   { return "value" }

// addFlag defines a flag whose name may have a shorthand after a comma. An empty default leaves the variable as it is.
func addFlag[T any](command *cobra.Command, into *T, parse func(string) (T, error), names, byDefault, usage string) {
	v := &value[T]{into: into, parse: parse}
	if byDefault != "" {
		if err := v.Set(byDefault); err != nil {
			panic(err)
		}
	}
	name, shorthand, _ := strings.Cut(names, ",")
	command.Flags().VarP(v, name, shorthand, usage)
}

// addChoice defines a flag that takes one of some words. The first is the default.
func addChoice(command *cobra.Command, into *string, choices []string, name, usage string) {
	parse := func(text string) (string, error) {
		if text = strings.ToLower(text); !slices.Contains(choices, text) {
			return "", fmt.Errorf("expected one of %s", strings.Join(choices, ", "))
		}
		return text, nil
	}
	addFlag(command, into, parse, name, choices[0], usage+": "+strings.Join(choices, ", "))
	_ = command.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)) // the flag is new
}

func parsePositive(text string) (*big.Int, error) {
	n, err := spell.ParseCount(text)
	if err == nil && n.Sign() == 0 {
		err = errors.New("it must be at least 1")
	}
	return n, err
}

const maxWorkers = 1 << 12

// parseList reads numbers of workers, with commas between them.
func parseList(text string) (list []int, err error) {
	for item := range strings.SplitSeq(text, ",") {
		n, err := setup.Between(1, maxWorkers)(strings.TrimSpace(item))
		if err != nil {
			return nil, err
		}
		list = append(list, n)
	}
	slices.Sort(list)
	return slices.Compact(list), nil
}

func parseView(text string) (cells.Box, error) {
	parts := strings.SplitN(strings.ReplaceAll(text, " ", ""), ",", 3)
	if len(parts) == 3 {
		width, height, _ := setup.CutSize(parts[2])
		signed := func(text string) *big.Int {
			n, _ := parseSigned(text) // without one the box is empty
			return n
		}
		if box := (cells.Box{X: signed(parts[0]), Y: signed(parts[1]), Width: signed(width), Height: signed(height)}); !box.Empty() {
			return box, nil
		}
	}
	return cells.Box{}, errors.New("expected the top-left cell and a size, as in -50,-40,100x80")
}

func parseScale(text string) (*big.Rat, error) {
	pixels, cells, isFraction := strings.Cut(text, "/")
	if !isFraction {
		cells = "1"
	}
	scale, err := strconv.ParseFloat(pixels, 64)
	divisor, divisorErr := parsePositive(cells)
	if err != nil || divisorErr != nil || !(scale > 0 && scale <= 1<<16) {
		return nil, errors.New("expected pixels a cell, such as 4, or a fraction such as 1/16")
	}
	exact := picture.DecimalScale(scale)
	return exact.Quo(exact, new(big.Rat).SetInt(divisor)), nil
}

func parseFPS(text string) (float64, error) {
	fps, err := strconv.ParseFloat(text, 64)
	if err != nil || !(fps >= 0.01 && fps <= 1000) {
		return 0, errors.New("expected frames a second, from 0.01 to 1000")
	}
	return fps, nil
}

// parseAddress accepts a port, or a host and a port.
func parseAddress(text string) (string, error) {
	if _, err := net.LookupPort("tcp", text[strings.LastIndex(text, ":")+1:]); err != nil {
		return "", errors.New("expected a port from 0 to 65535, or a host and a port, as in localhost:8080")
	}
	return text, nil
}

func parseInterval(text string) (time.Duration, error) {
	interval, err := time.ParseDuration(text)
	if err != nil || interval <= 0 {
		return 0, errors.New("expected a time such as 100ms, 10m or 1h30m")
	}
	return interval, nil
}
