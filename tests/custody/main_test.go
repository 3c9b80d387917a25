// Package custody_test breaks and abandons tables, and follows their money to its conclusion.
package custody_test

import (
	"testing"

	"github.com/pitboss-poker/pitboss/tests/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }
