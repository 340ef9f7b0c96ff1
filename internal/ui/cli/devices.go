package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/life/life/internal/engine/gpu"
	"github.com/life/life/internal/sys/spell"
	"github.com/life/life/internal/ui/setup"
)

// A listedDevice is a line of `life devices --json`.
type listedDevice struct {
	Number int    `json:"number"`
	Name   string `json:"name"`
	Type   string `json:"type"`
	Memory int64  `json:"memory"` // in bytes
}

func devicesCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "devices",
		Short:   "List the devices that --engine gpu can run on",
		Example: "  life devices\n  life run --random 0.37 --torus 65536x65536 -n 1e5 --engine gpu --device 0",
		Args:    cobra.NoArgs,
	}
	asJSON := command.Flags().Bool("json", false, "print a line of JSON for each")
	command.RunE = func(*cobra.Command, []string) error {
		devices, err := gpu.Devices()
		for i := 0; i < len(devices) && err == nil; i++ {
			if d := devices[i]; *asJSON {
				err = writeJSON(stdout{}, &listedDevice{i, d.Name, string(d.Type), d.Memory})
			} else {
				_, err = fmt.Fprintf(stdout{}, "%d  %-5s %10s  %s\n", i, d.Type, spell.Bytes(float64(d.Memory)), spell.Printable(d.Name))
			}
		}
		return err
	}
	return command
}

// addDeviceFlag adds --device. Its number stays nil unless it is given.
func addDeviceFlag(command *cobra.Command, number **int) {
	parse := func(text string) (*int, error) {
		n, err := setup.Between(0, 1<<16)(text)
		return &n, err
	}
	addFlag(command, number, parse, "device", "", "run the gpu engine on device `N` of 'life devices' (default: the first GPU)")
}
