// Bundle builds the page that needs no server: the editor and its engine, as one HTML file. scripts/page runs it, from the
// root of the module, with the name of that file.
package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/life/life/internal/sys/safefile"
)

const web = "internal/ui/web/"

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: scripts/page FILE.html")
	}
	if err := safefile.WriteContext(context.Background(), os.Args[1], true, writePage); err != nil {
		log.Fatal(err)
	}
}

// writePage writes index.html with all that it needs inside, in place of its links.
func writePage(w io.Writer) error {
	index, err := os.ReadFile(web + "static/index.html")
	if err != nil {
		return err
	}
	goRoot, err := goTool("env", "GOROOT")
	if err != nil {
		return err
	}
	goRuntime := filepath.Join(strings.TrimSpace(goRoot), "lib", "wasm", "wasm_exec.js")
	style, styleErr := bundle(web + "static/style.css")
	script, scriptErr := bundle(web + "standalone/main.js")
	worker, workerErr := bundle(web+"standalone/worker.js", goRuntime)
	engine, engineErr := buildEngine()
	if err := errors.Join(styleErr, scriptErr, workerErr, engineErr); err != nil {
		return err
	}

	// The page can reach nothing, and runs no script but its own. The pattern comes first, where package input looks for it.
	policy := fmt.Sprintf("default-src 'none'; script-src %s 'wasm-unsafe-eval'; worker-src blob:; style-src %s; img-src data:; "+
		"connect-src data:; base-uri 'none'; form-action 'none'", hashOf(script), hashOf(style))
	head := `<meta http-equiv="Content-Security-Policy" content="` + policy + `">
<meta id="pattern" data-version="1" content="">
<style>` + style + `</style>`
	tail := `<script id="workerCode" type="text/plain">` + worker + `</script>
<script id="engineCode" type="text/plain">` + engine + `</script>
<script type="module">` + script + `</script>
</body>`
	_, err = strings.NewReplacer(
		`<link rel="stylesheet" href="static/{{token}}/style.css">`, head,
		`<script type="module" src="static/{{token}}/served.js"></script>`+"\n", "",
		"</body>", tail,
	).WriteString(w, string(index))
	return err
}

// bundle joins a script or a style sheet with all that it imports, after some other scripts. The result can stand inside HTML.
func bundle(entry string, before ...string) (string, error) {
	result := api.Build(api.BuildOptions{
		EntryPoints: []string{entry}, Inject: before, Bundle: true, Format: api.FormatIIFE, MinifyWhitespace: true,
	})
	if len(result.Errors) > 0 {
		return "", errors.New(strings.Join(api.FormatMessages(result.Errors, api.FormatMessagesOptions{}), ""))
	}
	return string(result.OutputFiles[0].Contents), nil
}

// buildEngine returns package worker as WebAssembly, packed by gzip and spelled in base64.
func buildEngine() (string, error) {
	folder, err := os.MkdirTemp("", "life-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(folder) //nolint:errcheck // it is only scratch
	path := filepath.Join(folder, "worker.wasm")
	if _, err := goTool("build", "-tags", "page", "-trimpath", "-ldflags=-s", "-o", path, "./internal/ui/worker"); err != nil {
		return "", err
	}
	module, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	var packed bytes.Buffer
	packer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // which is a level
	_, _ = packer.Write(module)                                     // to memory
	_ = packer.Close()
	return base64.StdEncoding.EncodeToString(packed.Bytes()), nil
}

// goTool runs the go command for WebAssembly, and returns its output.
func goTool(arguments ...string) (string, error) {
	command := exec.Command("go", arguments...)
	command.Env, command.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
	output, err := command.Output()
	return string(output), err
}

// hashOf names a script or a style in a content security policy.
func hashOf(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
