package evm

import (
	"fmt"

	"github.com/ethereum/go-ethereum/common"

	"github.com/pitboss-poker/pitboss/internal/bank/evm/contracts"
)

// question is a call of one of the vault's view functions, and what keeps its answer.
type question struct {
	data []byte
	keep func(answer []byte) error
}

func into[T any](result *T, data []byte, unpack func([]byte) (T, error)) question {
	keep := func(answer []byte) (err error) {
		*result, err = unpack(answer)
		return err
	}
	return question{data, keep}
}

// answersAt asks the vault several questions in one call. That costs a provider's quota once, and a node
// that is mining can answer two calls about its latest block from two states.
func (v view) answersAt(at *block, questions ...question) query {
	calls := make([][]byte, len(questions))
	for i, q := range questions {
		calls[i] = q.data
	}
	keepAll := func(packed []byte) (none struct{}, _ error) {
		answers, err := v2ABI.UnpackMulticall(packed)
		if err != nil {
			return none, err
		}
		if len(answers) != len(questions) {
			return none, fmt.Errorf("the node gave %d answers to %d questions", len(answers), len(questions))
		}
		for i, q := range questions {
			if err := q.keep(answers[i]); err != nil {
				return none, err
			}
		}
		return none, nil
	}
	return call(at, v.address(), v2ABI.PackMulticall(calls), keepAll, new(struct{}))
}

func tableInto(table *contracts.TablesOutput, tableID [16]byte) question {
	return into(table, v2ABI.PackTables(tableID), v2ABI.UnpackTables)
}

func accountInto(account *contracts.AccountsOutput, tableID [16]byte, wallet common.Address) question {
	return into(account, v2ABI.PackAccounts(tableID, wallet), v2ABI.UnpackAccounts)
}

func stoppedInto(stopped *bool) question {
	return into(stopped, v2ABI.PackStopped(), v2ABI.UnpackStopped)
}

func pausedInto(paused *bool) question {
	return into(paused, v2ABI.PackPaused(), v2ABI.UnpackPaused)
}

// areDoneInto asks which of some operations the vault has carried out.
func areDoneInto(done *[]bool, ids [][32]byte) question {
	unpack := func(answer []byte) ([]bool, error) {
		answers, err := v2ABI.UnpackAreDone(answer)
		if err == nil && len(answers) != len(ids) {
			err = fmt.Errorf("the node settled %d operations of %d", len(answers), len(ids))
		}
		return answers, err
	}
	return into(done, v2ABI.PackAreDone(ids), unpack)
}
