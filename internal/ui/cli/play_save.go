package cli

import (
	"errors"
	"fmt"

	"github.com/life/life/fault"
	"github.com/life/life/internal/job"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/sys/safefile"
	"github.com/life/life/internal/sys/spell"
	"github.com/life/life/internal/ui/player"
	"github.com/life/life/internal/ui/recovery"
)

// keepEdits starts to write recovery files, and tells of those that earlier players have left.
func (c *console) keepEdits(playing *player.Player) *recovery.Keeper {
	folder := recovery.UserFolder()
	if paths := folder.News(); paths != nil {
		news := "unsaved edits from last time are in " + paths[0]
		if len(paths) > 1 {
			news += fmt.Sprintf(", and in %s beside it", spell.Plural(len(paths)-1, "more file"))
		}
		c.say(news)
		playing.Announce(player.Notice{Text: news})
	}
	return recovery.Keep(playing, folder)
}

// saveState is [job.Save], with the loss of the rule apart from a failure.
func saveState(output string, s state.State) (name string, loss, err error) {
	name, err = job.Save(output, s)
	if _, ok := errors.AsType[*fault.RuleDropped](err); ok {
		return name, err, nil
	}
	return name, nil, err
}

// saveOnRequest saves the state to the output, or if there is none, under a new name.
func saveOnRequest(playing *player.Player, output string) (notice player.Notice) {
	_ = playing.Save(func(s state.State) (whole bool) { // a player that has stopped shows no notice
		switch name, loss, err := saveState(output, s); {
		case err != nil:
			notice = player.Notice{Text: err.Error(), IsError: true}
		case loss != nil:
			notice = player.Notice{Text: fmt.Sprintf("saved the cells, but %v", loss), IsError: true}
		default:
			notice = player.Notice{Text: "saved " + name}
		}
		return !notice.IsError
	})
	return notice
}

// saveAtEnd saves the state to the output, if there is one. Unless the state has changed, it replaces no file, and makes
// one only if the player has run well.
func (c *console) saveAtEnd(playing *player.Player, output string, hasRun bool) (failures []error) {
	if output == "" {
		return nil
	}
	if !playing.Changed() && (!hasRun || safefile.Holds(output)) {
		if hasRun {
			c.say(output + " is left as it is, since nothing has changed")
		}
		return nil
	}
	stopped := playing.Save(func(s state.State) (whole bool) {
		name, loss, err := saveState(output, s)
		if err != nil {
			rescued, where := job.Rescue(output, s)
			failures = append(failures, err, where)
			return rescued
		}
		c.say("saved " + name)
		if loss != nil {
			c.warn(loss.Error())
		}
		return loss == nil
	})
	return append(failures, stopped)
}
