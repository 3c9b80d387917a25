package harness

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/stretchr/testify/require"
)

var shellBlock = regexp.MustCompile("(?s)```sh\n(.*?)```")

// ShellBlocks returns the shell blocks under a heading of a page in docs, up to the next heading.
func (e *Env) ShellBlocks(page, heading string) (blocks []string) {
	e.t.Helper()
	text, err := os.ReadFile(filepath.Join("..", "..", "docs", page))
	require.NoError(e.t, err)
	_, section, found := strings.Cut(string(text), "\n"+heading+"\n")
	require.True(e.t, found, "%s has no heading %q", page, heading)
	section, _, _ = strings.Cut(section, "\n##")
	for _, match := range shellBlock.FindAllStringSubmatch(section, -1) {
		blocks = append(blocks, match[1])
	}
	return blocks
}

// Shell runs a script in a folder, with pitboss on the path, the Env's settings and DATABASE_URL.
func (e *Env) Shell(folder, script string, settings ...string) Command {
	e.t.Helper()
	command := e.Command(nil, append(settings, "DATABASE_URL="+e.DatabaseURL)...)
	command.Args = []string{"-ec", `cd "$0"; PATH="$1:$PATH"` + "\n" + script, folder, filepath.Dir(command.Path)}
	command.Path = "bash"
	return command
}
