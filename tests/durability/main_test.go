// Package durability_test kills, pauses and cuts off real processes, and checks the chips afterwards.
package durability_test

import (
	"flag"
	"testing"

	"github.com/pitboss-poker/pitboss/tests/harness"
)

func TestMain(m *testing.M) {
	// These tests mostly wait for deadlines, so more of them fit than there are cores. -parallel still wins.
	if err := flag.Set("test.parallel", "5"); err != nil {
		panic(err)
	}
	harness.Main(m)
}
