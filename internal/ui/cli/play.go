package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/life/life/fault"
	"github.com/life/life/internal/format"
	"github.com/life/life/internal/input"
	"github.com/life/life/internal/job"
	"github.com/life/life/internal/picture"
	"github.com/life/life/internal/sys/safefile"
	"github.com/life/life/internal/sys/spell"
	"github.com/life/life/internal/ui/host"
	"github.com/life/life/internal/ui/player"
	"github.com/life/life/internal/ui/protocol"
	"github.com/life/life/internal/ui/recovery"
	"github.com/life/life/internal/ui/setup"
	"github.com/life/life/internal/ui/tui"
	"github.com/life/life/internal/ui/web"
)

type playFlags struct {
	*source
	web            bool
	listen, output string
	theme          *picture.Theme
	library        []string
	proxy          *url.URL
}

func (p *program) playCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "play [PATTERN]",
		Short: "Watch a pattern and edit it, in the terminal or a browser",
		Long: `Watch a pattern and edit it. It starts paused: space plays, u undoes, and ? lists the keys.

` + aboutPatterns + `
With no pattern it opens the file of -o. If there is none, it opens the Gosper gun, or if a flag
names a grid, an empty one. Edits that are not saved are kept in a recovery file.`,
		Example: `  life play acorn
  life play --web --library my-patterns
  life play --web --random 0.37 --torus 16384x16384
  life play --box 40x20 -o drawing.rle`,
		Args: atMostOne,
	}
	f, flags := new(playFlags), command.Flags()
	flags.BoolVar(&f.web, "web", false, "play in a browser, at the address that is printed")
	addFlag(command, &f.listen, parseAddress, "listen", "127.0.0.1:0", "with --web, a port or a `HOST:PORT`; port 0 is any free one")
	addFlag(command, &f.theme, picture.ThemeNamed, "theme", "lagoon", "with --web, the first `THEME`")
	flags.StringArrayVar(&f.library, "library", nil, "with --web, offer the patterns in `FOLDER` too; may be repeated")
	addFlag(command, &f.proxy, parseProxy, "proxy", "", "with --web, the `URL` at which a proxy shows the page")
	flags.StringVarP(&f.output, "output", "o", "", "save the state to `FILE` when s is pressed, and at the end if it has changed")
	f.source = newSource(command)
	f.addRuleFlag()
	f.addSoupFlags()
	f.addEngineFlags()
	command.RunE = func(_ *cobra.Command, arguments []string) error {
		if err := cmp.Or(p.alone(command), f.checkMode()); err != nil {
			return err
		}
		return p.play(f, arguments)
	}
	return command
}

func parseProxy(text string) (*url.URL, error) {
	address, err := url.Parse(text)
	if err != nil || address.Scheme != "https" && address.Scheme != "http" || address.Host == "" || address.RawQuery+address.Fragment != "" {
		return nil, errors.New("expected an address such as https://example.org/life/")
	}
	address.Host = strings.TrimSuffix(address.Host, map[string]string{"https": ":443", "http": ":80"}[address.Scheme]) // as a browser names it
	return address, nil
}

func (f *playFlags) checkMode() error {
	for _, folder := range f.library {
		if _, err := os.ReadDir(folder); err != nil {
			return usagef("--library %s: %v", folder, errors.Unwrap(err))
		}
	}
	_, err := format.Named(f.output)
	switch {
	case !f.web && slices.ContainsFunc([]string{"listen", "theme", "library", "proxy"}, f.Given):
		return usagef("--listen, --theme, --library and --proxy are for the browser; add --web")
	case !f.web && !isTerminal(os.Stdout):
		return errors.New("play needs a terminal; `life play --web` uses a browser, and `life run` writes files")
	case f.output == "":
		return nil
	case err != nil:
		return usageError{err}
	}
	return safefile.Check(f.output)
}

// choosePattern checks the flags, and returns the arguments or what stands in for none.
func (f *playFlags) choosePattern(arguments []string) ([]string, error) {
	switch err := f.check(arguments); {
	case !errors.Is(err, setup.ErrNoPattern):
		return arguments, err
	case safefile.Holds(f.output):
		return []string{f.output}, nil
	}
	return f.Fallback(), nil
}

func (p *program) play(f *playFlags, arguments []string) error {
	arguments, err := f.choosePattern(arguments)
	if err != nil {
		return err
	}
	w, err := f.open(&p.console, arguments)
	if err != nil {
		return err
	}
	if err := w.Partial.Protect(f.output); err != nil {
		w.Close()
		return err
	}
	var loss error
	if out, err := format.Named(f.output); err == nil {
		loss = out.Loss(f.output, w.Rule)
	}
	playing := host.Start(w, input.Options{Rules: f.Folders, Memory: f.Memory})
	defer playing.Close()
	keeper := p.keepEdits(playing)
	if loss != nil {
		p.warn(loss.Error())
		playing.Announce(player.Notice{Text: loss.Error(), IsError: true})
	}

	if ctx := p.signals.context(); f.web {
		err = p.serve(ctx, f, playing)
	} else {
		err = tui.Run(ctx, playing, func() player.Notice { return saveOnRequest(playing, f.output) })
	}
	if hasRun := err == nil; f.output != "" {
		err = errors.Join(err, playing.Call(func(held *player.Player) error { return p.saveAtEnd(held, f.output, hasRun) }))
	}
	recovered, failure := keeper.Close()
	for _, path := range recovered {
		p.say("your unsaved edits are in " + path)
	}
	return errors.Join(err, failure)
}

func (p *program) serve(ctx context.Context, f *playFlags, playing *host.Host) error {
	library, err := protocol.NewLibrary(f.library)
	if err != nil {
		return err
	}
	server := &web.Server{Host: playing, Library: library, Theme: f.theme, Proxy: f.proxy}
	address, err := server.Listen(f.listen)
	if err != nil {
		return err
	}
	if _, err := fmt.Fprintln(stdout{}, address); err != nil {
		return err
	}
	if f.proxy != nil {
		p.say("the proxy should pass requests and WebSockets on to http://" + server.Address().String())
	}
	p.say("open that address in a browser; Ctrl-C stops the server")
	return server.Serve(ctx)
}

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
