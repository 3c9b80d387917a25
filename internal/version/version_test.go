package version

import (
	"runtime/debug"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestWhatGoRecorded(t *testing.T) {
	const untagged = "v0.0.0-20260102030405-0123456789ab"
	checkout := []debug.BuildSetting{{Key: "vcs", Value: "git"}, {Key: "vcs.revision", Value: "0123456789abcdef"}}
	for name, c := range map[string]struct {
		module          string
		settings        []debug.BuildSetting
		version, commit string
	}{
		"a build without git":    {"(devel)", nil, "", ""},
		"a build in a checkout":  {untagged + "+dirty", checkout, untagged + "+dirty", "0123456789abcdef"},
		"go install of a tag":    {"v1.2.3", nil, "v1.2.3", ""},
		"go install of a commit": {untagged, nil, untagged, "0123456789ab"},
	} {
		version, commit := recorded(&debug.BuildInfo{Main: debug.Module{Version: c.module}, Settings: c.settings})
		assert.Equal(t, c.version, version, name)
		assert.Equal(t, c.commit, commit, name)
	}
}
