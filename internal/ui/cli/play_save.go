package cli

import (
	"errors"
	"fmt"

	"github.com/life/life/fault"
	"github.com/life/life/internal/job"
	"github.com/life/life/internal/sys/safefile"
	"github.com/life/life/internal/sys/spell"
	"github.com/life/life/internal/ui/host"
	"github.com/life/life/internal/ui/player"
	"github.com/life/life/internal/ui/recovery"
)

// keepEdits starts to write recovery files, and tells of those that earlier players have left.
func (c *console) keepEdits(playing *host.Host) *recovery.Keeper {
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

// save writes the player's state to the output, or if there is none, under a new name. A format that cannot hold the
// rule is a loss, and no failure.
func save(p *player.Player, output string) (name string, loss, err error) {
	s, err := p.State()
	if err == nil {
		name, err = job.Save(output, s)
	}
	if _, ok := errors.AsType[*fault.RuleDropped](err); ok {
		return name, err, nil
	} else if err == nil {
		p.MarkSaved()
	}
	return name, nil, err
}

// saveOnRequest saves the state, and returns what to tell the user.
func saveOnRequest(playing *host.Host, output string) player.Notice {
	var name string
	var loss error
	err := playing.Call(func(p *player.Player) (err error) {
		name, loss, err = save(p, output)
		return err
	})
	if err == nil && loss != nil {
		err = fmt.Errorf("saved the cells, but %w", loss)
	}
	if err != nil {
		return player.Notice{Text: err.Error(), IsError: true}
	}
	return player.Notice{Text: "saved " + name}
}

// saveAtEnd saves the state to the output. Unless the state has changed, it replaces no file, and makes one only if the
// player has run well.
func (c *console) saveAtEnd(p *player.Player, output string, hasRun bool) error {
	if !p.IsChanged() && (!hasRun || safefile.Holds(output)) {
		if hasRun {
			c.say(output + " is left as it is, since nothing has changed")
		}
		return nil
	}
	name, loss, err := save(p, output)
	if err != nil {
		s, _ := p.Present()
		isRescued, where := job.Rescue(output, s)
		if isRescued {
			p.MarkSaved()
		}
		return errors.Join(err, where)
	}
	c.say("saved " + name)
	if loss != nil {
		c.warn(loss.Error())
	}
	return nil
}
