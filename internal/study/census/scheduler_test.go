package census

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/life/life/fault"
	"github.com/life/life/internal/kernel"
	. "github.com/life/life/internal/testkit"
)

func take(t testing.TB, s Search, soups int64, m Resources) *Census {
	c := &Census{Search: s}
	NoError(t, NewScheduler(c, soups).Take(t.Context(), m))
	return c
}

func TestCensusIsThatOfApgsearch(t *testing.T) {
	// From `apgluxe -s golden -n 1000`, version 4.2.
	const want = "xs4_33 7387 xp2_7 7009 xs6_696 3792 xq4_153 2137 xs7_2596 1176 xs5_253 1097 xs6_356 718 xs4_252 238 xs8_6996 206 " +
		"xs7_25ac 63 xp2_7e 41 xs12_g8o653z11 38 xs6_25a4 14 xp2_318c 12 xs14_g88m952z121 7 xs8_69ic 5 " +
		"xp3_co9nas0san9oczgoldlo0oldlogz1047210127401 4 xs7_178c 3 xs8_25ak8 3 xq4_27dee6 2 xq4_6frc 1 xs14_39e0e96 1 xs14_69bqic 1 " +
		"xs14_g88b96z123 1 xs16_g88m996z1221 1 xs16_j1u0696z11 1 xs6_39c 1 xs8_3pm 1 "
	var got strings.Builder
	for _, e := range take(t, Search{Seed: "golden"}, 1000, Resources{}).Entries() {
		fmt.Fprint(&got, e.Code, " ", e.Objects, " ")
	}
	if got.String() != want {
		t.Errorf("got %s", &got)
	}
}

func TestCensusDependsOnItsSoupsAlone(t *testing.T) {
	const soups = 120
	s := searchOf(t, "B36/S23", "D2_+2")
	s.From = 7
	want := take(t, s, soups, Resources{Threads: 1})
	check := func(how string, got *Census) {
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, want %+v", how, got.Tally, want.Tally)
		}
	}
	check("threads", take(t, s, soups, Resources{Threads: 5}))
	check("memory", take(t, s, soups, Resources{Memory: minMemory}))

	stopped := &Census{Search: s}
	ctx, stop := context.WithCancel(t.Context())
	d := NewScheduler(stopped, MaxSoups)
	d.Watch = func([]Find) error {
		stop()
		return errors.New("enough")
	}
	if err := d.Take(ctx, Resources{Threads: 3}); err == nil || stopped.Soups == 0 {
		t.Fatalf("%v after %d soups", err, stopped.Soups)
	}
	resumed := Must(Read([]byte(written(t, stopped.WriteJSON))))(t)
	NoError(t, NewScheduler(resumed, soups).Take(t.Context(), Resources{}))
	check("resumed", resumed)

	helped, helper := &Census{Search: s}, new(Helper)
	d = NewScheduler(helped, soups)
	for task := d.First(Resources{Threads: 3}); task != nil; {
		task = d.Next(helper.Do(task))
	}
	check("helped", helped)

	for _, m := range kernel.Machines() {
		t.Setenv("LIFE_KERNEL", m.Name)
		check(m.Name, take(t, s, soups, Resources{}))
	}
}

func TestWorkerThatForgetsCountsTheSame(t *testing.T) {
	s := searchOf(t, "B3/S23", "C1")
	c, got := workerOf(t, s), &Census{Search: s}
	for soup := range int64(40) {
		c.remembered = c.memory
		got.add(Must(c.tally(t.Context(), batch{soup, soup + 1}, time.Time{}))(t))
	}
	if want := take(t, s, 40, Resources{}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got.Tally, want.Tally)
	}
}

func TestExplodingRuleStopsAtOneSoup(t *testing.T) {
	for _, threads := range []int{1, 4} {
		c := &Census{Search: searchOf(t, "B2/S", "C1")}
		d, finds := NewScheduler(c, MaxSoups), 0
		d.Watch = func(more []Find) error {
			finds += len(more)
			return nil
		}
		err := d.Take(t.Context(), Resources{Threads: threads})
		if !errors.Is(err, ErrExplodes) || c.Soups != leastUnruly || c.Counts["zz_EXPLOSIVE"].Objects != leastUnruly || finds != leastUnruly {
			t.Errorf("%v, with %d finds in %+v", err, finds, c.Tally)
		}
	}
}

func TestWhatCannotBeSearchedIsRefused(t *testing.T) {
	for ruleText, want := range map[string]string{
		"B3/S23:T40,40": "edges", "B02/S/3": "B0",
	} {
		if err := searchOf(t, ruleText, "C1").Check(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", ruleText, err)
		}
	}
	if err := NewScheduler(new(Census), 1).Take(t.Context(), Resources{Memory: 1 << 20}); !errors.Is(err, fault.ErrMemory) {
		t.Errorf("in 1 MiB: %v", err)
	}
}

func TestAHelpersFailureEndsTheSearch(t *testing.T) {
	d := NewScheduler(&Census{Search: searchOf(t, "B3/S23", "C1")}, MaxSoups)
	if task := d.Next(new(Helper).Do(d.First(Resources{Memory: 1 << 20}))); task != nil {
		t.Errorf("it goes on with %s", task)
	}
	if err := d.Take(t.Context(), Resources{}); !errors.Is(err, fault.ErrMemory) {
		t.Errorf("got %v", err)
	}
}
