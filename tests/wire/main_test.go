// Package wire_test speaks to a real gateway as a bot does, and holds it to the protocol.
package wire_test

import (
	"testing"

	"github.com/pitboss-poker/pitboss/tests/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }
