// Package hosted_test follows players through hosted tables, on real processes.
package hosted_test

import (
	"testing"

	"github.com/pitboss-poker/pitboss/tests/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }
