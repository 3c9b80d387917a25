// Package durability_test kills, pauses and cuts off real processes, and checks the chips afterwards.
package durability_test

import (
	"testing"

	"github.com/pitboss-poker/pitboss/tests/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }
