package cli

import "github.com/spf13/cobra"

func (p *program) playCommand() *cobra.Command { return &cobra.Command{Use: "play"} }
