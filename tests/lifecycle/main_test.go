// Package lifecycle_test kills the gateway and the worker at each stage of a seat at a hosted
// table, and has its bank stall and fail. Every test ends with an audit.
package lifecycle_test

import (
	"flag"
	"testing"

	"github.com/pitboss-poker/pitboss/tests/harness"
)

func TestMain(m *testing.M) {
	_ = flag.Set("test.parallel", "5") // Most of a test is spent waiting for a retry or a deadline.
	harness.Main(m)
}
