// Package telemetry_test reads what real processes export over OTLP.
package telemetry_test

import (
	"testing"

	"github.com/pitboss-poker/pitboss/tests/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }
