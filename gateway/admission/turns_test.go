package admission

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"
)

func TestACallerWaitsOnlyForItsOwnTurns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		turns := NewTurns(1)
		take := func(caller string) (func(), error) {
			ctx, cancel := context.WithTimeout(t.Context(), time.Second)
			defer cancel()
			return turns.Take(ctx, caller)
		}
		first, err := take("greedy")
		require.NoError(t, err)
		_, err = take("greedy")
		require.ErrorIs(t, err, context.DeadlineExceeded)
		other, err := take("modest")
		require.NoError(t, err)

		first()
		second, err := take("greedy")
		require.NoError(t, err)
		first()
		_, err = take("greedy")
		require.Error(t, err, "ending a turn twice frees no other")

		second()
		other()
		require.Empty(t, turns.lines)
	})
}
