package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/life/life/internal/input"
)

func patternsCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "patterns",
		Short:   "List the built-in patterns",
		Example: "  life patterns\n  life convert acorn -",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			var list strings.Builder
			for _, c := range input.Classics() {
				fmt.Fprintln(&list, strings.TrimSuffix(fmt.Sprintf("%-18s %s (%s)", c.Name, c.About, c.Discoverer), " ()"))
			}
			_, err := fmt.Fprint(stdout{}, &list)
			return err
		},
	}
}
