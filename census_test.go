package life_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"testing"

	"github.com/life/life"
	. "github.com/life/life/internal/testkit"
	"github.com/life/life/rule"
)

func ExampleTakeCensus() {
	census, err := life.TakeCensus(context.Background(), life.Search{Seed: "golden", Soups: 1000})
	if err != nil {
		log.Fatal(err)
	}
	for _, entry := range census.Entries[:3] {
		fmt.Println(entry.Objects, entry.Apgcode, entry.Name)
	}
	// Output:
	// 7387 xs4_33 block
	// 7009 xp2_7 blinker
	// 3792 xs6_696 beehive
}

func TestCensusNamesSoupsThatOpen(t *testing.T) {
	census := Must(life.TakeCensus(t.Context(), life.Search{Seed: "a:b$", From: 3, Soups: 1, Symmetry: "D8_4"}))(t)
	if name := census.Entries[0].Soups[0]; name != "soup:D8_4:a:b$3" {
		t.Fatal(name)
	}
	Must(life.Open(census.Entries[0].Soups[0], life.Config{}))(t).Close()
}

func TestCensusEndsEarly(t *testing.T) {
	for _, s := range []life.Search{{Soups: -1}, {From: -1}, {Symmetry: "C3"}, {Soups: 1, Threads: -1}, {Rule: rule.MustParse("B3/S23:T9,9")}} {
		if _, err := life.TakeCensus(t.Context(), s); err == nil {
			t.Errorf("%+v is accepted", s)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := life.TakeCensus(ctx, life.Search{Soups: 1e15}); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}
