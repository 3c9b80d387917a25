// Code generated via abigen V2 - DO NOT EDIT.
// This file is a generated binding and any manual changes will be lost.

package contracts

import (
	"bytes"
	"errors"
	"math/big"

	"github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/accounts/abi/bind/v2"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
)

// Reference imports to suppress errors if they are not otherwise used.
var (
	_ = bytes.Equal
	_ = errors.New
	_ = big.NewInt
	_ = common.Big1
	_ = types.BloomLookup
	_ = abi.ConvertType
)

// BooksAccount is an auto generated low-level Go binding around an user-defined struct.
type BooksAccount struct {
	Balance  *big.Int
	Result   *big.Int
	AnswerBy *big.Int
	Opened   bool
}

// BooksDeposit is an auto generated low-level Go binding around an user-defined struct.
type BooksDeposit struct {
	Payer     common.Address
	ExpiresAt *big.Int
	State     uint8
	TableId   [16]byte
	Amount    *big.Int
}

// BooksExitRequest is an auto generated low-level Go binding around an user-defined struct.
type BooksExitRequest struct {
	TableId [16]byte
	Wallet  common.Address
}

// BooksOperation is an auto generated low-level Go binding around an user-defined struct.
type BooksOperation struct {
	TableId [16]byte
	Amount  *big.Int
	Done    bool
}

// TestTetherMetaData contains all meta data concerning the TestTether contract.
var TestTetherMetaData = bind.MetaData{
	ABI: "[{\"type\":\"function\",\"name\":\"allowance\",\"inputs\":[{\"name\":\"holder\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"spender\",\"type\":\"address\",\"internalType\":\"address\"}],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"approve\",\"inputs\":[{\"name\":\"spender\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"amount\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"balanceOf\",\"inputs\":[{\"name\":\"holder\",\"type\":\"address\",\"internalType\":\"address\"}],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"blocked\",\"inputs\":[{\"name\":\"\",\"type\":\"address\",\"internalType\":\"address\"}],\"outputs\":[{\"name\":\"\",\"type\":\"bool\",\"internalType\":\"bool\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"decimals\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint8\",\"internalType\":\"uint8\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"destroy\",\"inputs\":[{\"name\":\"holder\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"amount\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"mint\",\"inputs\":[{\"name\":\"to\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"amount\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"paused\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"bool\",\"internalType\":\"bool\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"setBlocked\",\"inputs\":[{\"name\":\"account\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"isBlocked\",\"type\":\"bool\",\"internalType\":\"bool\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"setPaused\",\"inputs\":[{\"name\":\"isPaused\",\"type\":\"bool\",\"internalType\":\"bool\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"transfer\",\"inputs\":[{\"name\":\"to\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"amount\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"transferFrom\",\"inputs\":[{\"name\":\"from\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"to\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"amount\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"event\",\"name\":\"Approval\",\"inputs\":[{\"name\":\"holder\",\"type\":\"address\",\"indexed\":true,\"internalType\":\"address\"},{\"name\":\"spender\",\"type\":\"address\",\"indexed\":true,\"internalType\":\"address\"},{\"name\":\"amount\",\"type\":\"uint256\",\"indexed\":false,\"internalType\":\"uint256\"}],\"anonymous\":false},{\"type\":\"event\",\"name\":\"Transfer\",\"inputs\":[{\"name\":\"from\",\"type\":\"address\",\"indexed\":true,\"internalType\":\"address\"},{\"name\":\"to\",\"type\":\"address\",\"indexed\":true,\"internalType\":\"address\"},{\"name\":\"amount\",\"type\":\"uint256\",\"indexed\":false,\"internalType\":\"uint256\"}],\"anonymous\":false}]",
	ID:  "TestTether",
	Bin: "0x6080604052348015600e575f5ffd5b506105d88061001c5f395ff3fe608060405234801561000f575f5ffd5b50600436106100b0575f3560e01c80635c975abb1161006e5780635c975abb1461016757806370a0823114610184578063a24835d1146101b1578063a9059cbb146101c4578063dd62ed3e146101d7578063e596219514610201575f5ffd5b80620af2a1146100b4578063095ea7b3146100ee57806316c38b3c1461010157806323b872dd14610122578063313ce5671461013557806340c10f1914610154575b5f5ffd5b6100ec6100c2366004610497565b6001600160a01b03919091165f908152600260205260409020805460ff1916911515919091179055565b005b6100ec6100fc3660046104c8565b610223565b6100ec61010f3660046104f0565b6003805460ff1916911515919091179055565b6100ec610130366004610510565b6102b6565b61013d600681565b60405160ff90911681526020015b60405180910390f35b6100ec6101623660046104c8565b610328565b6003546101749060ff1681565b604051901515815260200161014b565b6101a361019236600461054a565b5f6020819052908152604090205481565b60405190815260200161014b565b6100ec6101bf3660046104c8565b610358565b6100ec6101d23660046104c8565b61037f565b6101a36101e5366004610563565b600160209081525f928352604080842090915290825290205481565b61017461020f36600461054a565b60026020525f908152604090205460ff1681565b8015806102505750335f9081526001602090815260408083206001600160a01b0386168452909152902054155b610258575f5ffd5b335f8181526001602090815260408083206001600160a01b03871680855290835292819020859055518481529192917f8c5be1e5ebec7d5bd14f71427d1e84f3dd0314c0f7b2291e5b200ac8c7c3b925910160405180910390a35050565b6001600160a01b0383165f9081526001602090815260408083203384529091529020545f1914610318576001600160a01b0383165f9081526001602090815260408083203384529091528120805483929061031290849061059f565b90915550505b61032383838361038e565b505050565b6001600160a01b0382165f908152602081905260408120805483929061034f9084906105b8565b90915550505050565b6001600160a01b0382165f908152602081905260408120805483929061034f90849061059f565b61038a33838361038e565b5050565b60035460ff161580156103b957506001600160a01b0383165f9081526002602052604090205460ff16155b6103c1575f5ffd5b6001600160a01b0383165f90815260208190526040812080548392906103e890849061059f565b90915550506001600160a01b0382165f90815260208190526040812080548392906104149084906105b8565b92505081905550816001600160a01b0316836001600160a01b03167fddf252ad1be2c89b69c2b068fc378daa952ba7f163c4a11628f55a4df523b3ef8360405161046091815260200190565b60405180910390a3505050565b80356001600160a01b0381168114610483575f5ffd5b919050565b80358015158114610483575f5ffd5b5f5f604083850312156104a8575f5ffd5b6104b18361046d565b91506104bf60208401610488565b90509250929050565b5f5f604083850312156104d9575f5ffd5b6104e28361046d565b946020939093013593505050565b5f60208284031215610500575f5ffd5b61050982610488565b9392505050565b5f5f5f60608486031215610522575f5ffd5b61052b8461046d565b92506105396020850161046d565b929592945050506040919091013590565b5f6020828403121561055a575f5ffd5b6105098261046d565b5f5f60408385031215610574575f5ffd5b61057d8361046d565b91506104bf6020840161046d565b634e487b7160e01b5f52601160045260245ffd5b818103818111156105b2576105b261058b565b92915050565b808201808211156105b2576105b261058b56fea164736f6c6343000825000a",
}

// TestTether is an auto generated Go binding around an Ethereum contract.
type TestTether struct {
	abi abi.ABI
}

// NewTestTether creates a new instance of TestTether.
func NewTestTether() *TestTether {
	parsed, err := TestTetherMetaData.ParseABI()
	if err != nil {
		panic(errors.New("invalid ABI: " + err.Error()))
	}
	return &TestTether{abi: *parsed}
}

// Instance creates a wrapper for a deployed contract instance at the given address.
// Use this to create the instance object passed to abigen v2 library functions Call, Transact, etc.
func (c *TestTether) Instance(backend bind.ContractBackend, addr common.Address) *bind.BoundContract {
	return bind.NewBoundContract(addr, c.abi, backend, backend, backend)
}

// PackAllowance is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xdd62ed3e.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function allowance(address holder, address spender) view returns(uint256)
func (testTether *TestTether) PackAllowance(holder common.Address, spender common.Address) []byte {
	enc, err := testTether.abi.Pack("allowance", holder, spender)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackAllowance is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xdd62ed3e.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function allowance(address holder, address spender) view returns(uint256)
func (testTether *TestTether) TryPackAllowance(holder common.Address, spender common.Address) ([]byte, error) {
	return testTether.abi.Pack("allowance", holder, spender)
}

// UnpackAllowance is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xdd62ed3e.
//
// Solidity: function allowance(address holder, address spender) view returns(uint256)
func (testTether *TestTether) UnpackAllowance(data []byte) (*big.Int, error) {
	out, err := testTether.abi.Unpack("allowance", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackApprove is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x095ea7b3.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function approve(address spender, uint256 amount) returns()
func (testTether *TestTether) PackApprove(spender common.Address, amount *big.Int) []byte {
	enc, err := testTether.abi.Pack("approve", spender, amount)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackApprove is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x095ea7b3.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function approve(address spender, uint256 amount) returns()
func (testTether *TestTether) TryPackApprove(spender common.Address, amount *big.Int) ([]byte, error) {
	return testTether.abi.Pack("approve", spender, amount)
}

// PackBalanceOf is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x70a08231.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function balanceOf(address holder) view returns(uint256)
func (testTether *TestTether) PackBalanceOf(holder common.Address) []byte {
	enc, err := testTether.abi.Pack("balanceOf", holder)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackBalanceOf is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x70a08231.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function balanceOf(address holder) view returns(uint256)
func (testTether *TestTether) TryPackBalanceOf(holder common.Address) ([]byte, error) {
	return testTether.abi.Pack("balanceOf", holder)
}

// UnpackBalanceOf is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x70a08231.
//
// Solidity: function balanceOf(address holder) view returns(uint256)
func (testTether *TestTether) UnpackBalanceOf(data []byte) (*big.Int, error) {
	out, err := testTether.abi.Unpack("balanceOf", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackBlocked is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xe5962195.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function blocked(address ) view returns(bool)
func (testTether *TestTether) PackBlocked(arg0 common.Address) []byte {
	enc, err := testTether.abi.Pack("blocked", arg0)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackBlocked is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xe5962195.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function blocked(address ) view returns(bool)
func (testTether *TestTether) TryPackBlocked(arg0 common.Address) ([]byte, error) {
	return testTether.abi.Pack("blocked", arg0)
}

// UnpackBlocked is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xe5962195.
//
// Solidity: function blocked(address ) view returns(bool)
func (testTether *TestTether) UnpackBlocked(data []byte) (bool, error) {
	out, err := testTether.abi.Unpack("blocked", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// PackDecimals is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x313ce567.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function decimals() view returns(uint8)
func (testTether *TestTether) PackDecimals() []byte {
	enc, err := testTether.abi.Pack("decimals")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackDecimals is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x313ce567.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function decimals() view returns(uint8)
func (testTether *TestTether) TryPackDecimals() ([]byte, error) {
	return testTether.abi.Pack("decimals")
}

// UnpackDecimals is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x313ce567.
//
// Solidity: function decimals() view returns(uint8)
func (testTether *TestTether) UnpackDecimals(data []byte) (uint8, error) {
	out, err := testTether.abi.Unpack("decimals", data)
	if err != nil {
		return *new(uint8), err
	}
	out0 := *abi.ConvertType(out[0], new(uint8)).(*uint8)
	return out0, nil
}

// PackDestroy is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa24835d1.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function destroy(address holder, uint256 amount) returns()
func (testTether *TestTether) PackDestroy(holder common.Address, amount *big.Int) []byte {
	enc, err := testTether.abi.Pack("destroy", holder, amount)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackDestroy is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa24835d1.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function destroy(address holder, uint256 amount) returns()
func (testTether *TestTether) TryPackDestroy(holder common.Address, amount *big.Int) ([]byte, error) {
	return testTether.abi.Pack("destroy", holder, amount)
}

// PackMint is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x40c10f19.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function mint(address to, uint256 amount) returns()
func (testTether *TestTether) PackMint(to common.Address, amount *big.Int) []byte {
	enc, err := testTether.abi.Pack("mint", to, amount)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackMint is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x40c10f19.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function mint(address to, uint256 amount) returns()
func (testTether *TestTether) TryPackMint(to common.Address, amount *big.Int) ([]byte, error) {
	return testTether.abi.Pack("mint", to, amount)
}

// PackPaused is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x5c975abb.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function paused() view returns(bool)
func (testTether *TestTether) PackPaused() []byte {
	enc, err := testTether.abi.Pack("paused")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackPaused is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x5c975abb.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function paused() view returns(bool)
func (testTether *TestTether) TryPackPaused() ([]byte, error) {
	return testTether.abi.Pack("paused")
}

// UnpackPaused is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x5c975abb.
//
// Solidity: function paused() view returns(bool)
func (testTether *TestTether) UnpackPaused(data []byte) (bool, error) {
	out, err := testTether.abi.Unpack("paused", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// PackSetBlocked is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x000af2a1.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function setBlocked(address account, bool isBlocked) returns()
func (testTether *TestTether) PackSetBlocked(account common.Address, isBlocked bool) []byte {
	enc, err := testTether.abi.Pack("setBlocked", account, isBlocked)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackSetBlocked is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x000af2a1.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function setBlocked(address account, bool isBlocked) returns()
func (testTether *TestTether) TryPackSetBlocked(account common.Address, isBlocked bool) ([]byte, error) {
	return testTether.abi.Pack("setBlocked", account, isBlocked)
}

// PackSetPaused is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x16c38b3c.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function setPaused(bool isPaused) returns()
func (testTether *TestTether) PackSetPaused(isPaused bool) []byte {
	enc, err := testTether.abi.Pack("setPaused", isPaused)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackSetPaused is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x16c38b3c.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function setPaused(bool isPaused) returns()
func (testTether *TestTether) TryPackSetPaused(isPaused bool) ([]byte, error) {
	return testTether.abi.Pack("setPaused", isPaused)
}

// PackTransfer is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa9059cbb.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function transfer(address to, uint256 amount) returns()
func (testTether *TestTether) PackTransfer(to common.Address, amount *big.Int) []byte {
	enc, err := testTether.abi.Pack("transfer", to, amount)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackTransfer is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa9059cbb.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function transfer(address to, uint256 amount) returns()
func (testTether *TestTether) TryPackTransfer(to common.Address, amount *big.Int) ([]byte, error) {
	return testTether.abi.Pack("transfer", to, amount)
}

// PackTransferFrom is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x23b872dd.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function transferFrom(address from, address to, uint256 amount) returns()
func (testTether *TestTether) PackTransferFrom(from common.Address, to common.Address, amount *big.Int) []byte {
	enc, err := testTether.abi.Pack("transferFrom", from, to, amount)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackTransferFrom is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x23b872dd.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function transferFrom(address from, address to, uint256 amount) returns()
func (testTether *TestTether) TryPackTransferFrom(from common.Address, to common.Address, amount *big.Int) ([]byte, error) {
	return testTether.abi.Pack("transferFrom", from, to, amount)
}

// TestTetherApproval represents a Approval event raised by the TestTether contract.
type TestTetherApproval struct {
	Holder  common.Address
	Spender common.Address
	Amount  *big.Int
	Raw     *types.Log // Blockchain specific contextual infos
}

const TestTetherApprovalEventName = "Approval"

// ContractEventName returns the user-defined event name.
func (TestTetherApproval) ContractEventName() string {
	return TestTetherApprovalEventName
}

// UnpackApprovalEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Approval(address indexed holder, address indexed spender, uint256 amount)
func (testTether *TestTether) UnpackApprovalEvent(log *types.Log) (*TestTetherApproval, error) {
	event := "Approval"
	if len(log.Topics) == 0 || log.Topics[0] != testTether.abi.Events[event].ID {
		return nil, errors.New("event signature mismatch")
	}
	out := new(TestTetherApproval)
	if len(log.Data) > 0 {
		if err := testTether.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range testTether.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// TestTetherTransfer represents a Transfer event raised by the TestTether contract.
type TestTetherTransfer struct {
	From   common.Address
	To     common.Address
	Amount *big.Int
	Raw    *types.Log // Blockchain specific contextual infos
}

const TestTetherTransferEventName = "Transfer"

// ContractEventName returns the user-defined event name.
func (TestTetherTransfer) ContractEventName() string {
	return TestTetherTransferEventName
}

// UnpackTransferEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Transfer(address indexed from, address indexed to, uint256 amount)
func (testTether *TestTether) UnpackTransferEvent(log *types.Log) (*TestTetherTransfer, error) {
	event := "Transfer"
	if len(log.Topics) == 0 || log.Topics[0] != testTether.abi.Events[event].ID {
		return nil, errors.New("event signature mismatch")
	}
	out := new(TestTetherTransfer)
	if len(log.Data) > 0 {
		if err := testTether.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range testTether.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// TestTokenMetaData contains all meta data concerning the TestToken contract.
var TestTokenMetaData = bind.MetaData{
	ABI: "[{\"type\":\"function\",\"name\":\"allowance\",\"inputs\":[{\"name\":\"owner\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"spender\",\"type\":\"address\",\"internalType\":\"address\"}],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"approve\",\"inputs\":[{\"name\":\"spender\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"value\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"outputs\":[{\"name\":\"\",\"type\":\"bool\",\"internalType\":\"bool\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"balanceOf\",\"inputs\":[{\"name\":\"account\",\"type\":\"address\",\"internalType\":\"address\"}],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"blocked\",\"inputs\":[{\"name\":\"\",\"type\":\"address\",\"internalType\":\"address\"}],\"outputs\":[{\"name\":\"\",\"type\":\"bool\",\"internalType\":\"bool\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"decimals\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint8\",\"internalType\":\"uint8\"}],\"stateMutability\":\"pure\"},{\"type\":\"function\",\"name\":\"destroy\",\"inputs\":[{\"name\":\"holder\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"amount\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"mint\",\"inputs\":[{\"name\":\"to\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"amount\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"name\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"string\",\"internalType\":\"string\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"paused\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"bool\",\"internalType\":\"bool\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"setBlocked\",\"inputs\":[{\"name\":\"account\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"isBlocked\",\"type\":\"bool\",\"internalType\":\"bool\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"setPaused\",\"inputs\":[{\"name\":\"isPaused\",\"type\":\"bool\",\"internalType\":\"bool\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"symbol\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"string\",\"internalType\":\"string\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"totalSupply\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"transfer\",\"inputs\":[{\"name\":\"to\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"value\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"outputs\":[{\"name\":\"\",\"type\":\"bool\",\"internalType\":\"bool\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"transferFrom\",\"inputs\":[{\"name\":\"from\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"to\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"value\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"outputs\":[{\"name\":\"\",\"type\":\"bool\",\"internalType\":\"bool\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"event\",\"name\":\"Approval\",\"inputs\":[{\"name\":\"owner\",\"type\":\"address\",\"indexed\":true,\"internalType\":\"address\"},{\"name\":\"spender\",\"type\":\"address\",\"indexed\":true,\"internalType\":\"address\"},{\"name\":\"value\",\"type\":\"uint256\",\"indexed\":false,\"internalType\":\"uint256\"}],\"anonymous\":false},{\"type\":\"event\",\"name\":\"Transfer\",\"inputs\":[{\"name\":\"from\",\"type\":\"address\",\"indexed\":true,\"internalType\":\"address\"},{\"name\":\"to\",\"type\":\"address\",\"indexed\":true,\"internalType\":\"address\"},{\"name\":\"value\",\"type\":\"uint256\",\"indexed\":false,\"internalType\":\"uint256\"}],\"anonymous\":false},{\"type\":\"error\",\"name\":\"Blocked\",\"inputs\":[{\"name\":\"account\",\"type\":\"address\",\"internalType\":\"address\"}]},{\"type\":\"error\",\"name\":\"ERC20InsufficientAllowance\",\"inputs\":[{\"name\":\"spender\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"allowance\",\"type\":\"uint256\",\"internalType\":\"uint256\"},{\"name\":\"needed\",\"type\":\"uint256\",\"internalType\":\"uint256\"}]},{\"type\":\"error\",\"name\":\"ERC20InsufficientBalance\",\"inputs\":[{\"name\":\"sender\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"balance\",\"type\":\"uint256\",\"internalType\":\"uint256\"},{\"name\":\"needed\",\"type\":\"uint256\",\"internalType\":\"uint256\"}]},{\"type\":\"error\",\"name\":\"ERC20InvalidApprover\",\"inputs\":[{\"name\":\"approver\",\"type\":\"address\",\"internalType\":\"address\"}]},{\"type\":\"error\",\"name\":\"ERC20InvalidReceiver\",\"inputs\":[{\"name\":\"receiver\",\"type\":\"address\",\"internalType\":\"address\"}]},{\"type\":\"error\",\"name\":\"ERC20InvalidSender\",\"inputs\":[{\"name\":\"sender\",\"type\":\"address\",\"internalType\":\"address\"}]},{\"type\":\"error\",\"name\":\"ERC20InvalidSpender\",\"inputs\":[{\"name\":\"spender\",\"type\":\"address\",\"internalType\":\"address\"}]},{\"type\":\"error\",\"name\":\"Paused\",\"inputs\":[]}]",
	ID:  "TestToken",
	Bin: "0x608060405234801561000f575f5ffd5b50604051806040016040528060128152602001712834ba3137b9b9902a32b9ba102a37b5b2b760711b81525060405180604001604052806004815260200163151154d560e21b8152508160039081610067919061011f565b506004610074828261011f565b5050506101dd565b634e487b7160e01b5f52604160045260245ffd5b600181811c908216806100a457607f821691505b6020821081036100c257634e487b7160e01b5f52602260045260245ffd5b50919050565b601f82111561011a578282111561011a57805f5260205f20601f840160051c60208510156100f357505f5b90810190601f840160051c035f5b81811015610116575f83820155600101610101565b5050505b505050565b81516001600160401b038111156101385761013861007c565b61014c816101468454610090565b846100c8565b6020601f82116001811461017e575f83156101675750848201515b5f19600385901b1c1916600184901b1784556101d6565b5f84815260208120601f198516915b828110156101ad578785015182556020948501946001909201910161018d565b50848210156101ca57868401515f19600387901b60f8161c191681555b505060018360011b0184555b5050505050565b6108f3806101ea5f395ff3fe608060405234801561000f575f5ffd5b50600436106100ef575f3560e01c806340c10f1911610093578063a24835d111610063578063a24835d114610213578063a9059cbb14610226578063dd62ed3e14610239578063e596219514610271575f5ffd5b806340c10f19146101c35780635c975abb146101d657806370a08231146101e357806395d89b411461020b575f5ffd5b806316c38b3c116100ce57806316c38b3c1461016e57806318160ddd1461018f57806323b872dd146101a1578063313ce567146101b4575f5ffd5b80620af2a1146100f357806306fdde031461012d578063095ea7b31461014b575b5f5ffd5b61012b610101366004610766565b6001600160a01b03919091165f908152600560205260409020805460ff1916911515919091179055565b005b610135610293565b6040516101429190610797565b60405180910390f35b61015e6101593660046107cc565b610323565b6040519015158152602001610142565b61012b61017c3660046107f4565b6006805460ff1916911515919091179055565b6002545b604051908152602001610142565b61015e6101af366004610814565b61033c565b60405160068152602001610142565b61012b6101d13660046107cc565b61035f565b60065461015e9060ff1681565b6101936101f136600461084e565b6001600160a01b03165f9081526020819052604090205490565b61013561036e565b61012b6102213660046107cc565b61037d565b61015e6102343660046107cc565b610388565b610193610247366004610867565b6001600160a01b039182165f90815260016020908152604080832093909416825291909152205490565b61015e61027f36600461084e565b60056020525f908152604090205460ff1681565b6060600380546102a29061088f565b80601f01602080910402602001604051908101604052809291908181526020018280546102ce9061088f565b80156103195780601f106102f057610100808354040283529160200191610319565b820191905f5260205f20905b8154815290600101906020018083116102fc57829003601f168201915b5050505050905090565b5f33610330818585610395565b60019150505b92915050565b5f336103498582856103a7565b610354858585610428565b506001949350505050565b61036a5f8383610485565b5050565b6060600480546102a29061088f565b61036a825f83610485565b5f33610330818585610428565b6103a283838360016105ab565b505050565b6001600160a01b038381165f908152600160209081526040808320938616835292905220545f19811015610422578181101561041457604051637dc7a0d960e11b81526001600160a01b038416600482015260248101829052604481018390526064015b60405180910390fd5b61042284848484035f6105ab565b50505050565b6001600160a01b03831661045157604051634b637e8f60e11b81525f600482015260240161040b565b6001600160a01b03821661047a5760405163ec442f0560e01b81525f600482015260240161040b565b6103a283838361067d565b6001600160a01b0383166104af578060025f8282546104a491906108c7565b9091555061051f9050565b6001600160a01b0383165f90815260208190526040902054818110156105015760405163391434e360e21b81526001600160a01b0385166004820152602481018290526044810183905260640161040b565b6001600160a01b0384165f9081526020819052604090209082900390555b6001600160a01b03821661053b57600280548290039055610559565b6001600160a01b0382165f9081526020819052604090208054820190555b816001600160a01b0316836001600160a01b03167fddf252ad1be2c89b69c2b068fc378daa952ba7f163c4a11628f55a4df523b3ef8360405161059e91815260200190565b60405180910390a3505050565b6001600160a01b0384166105d45760405163e602df0560e01b81525f600482015260240161040b565b6001600160a01b0383166105fd57604051634a1406b160e11b81525f600482015260240161040b565b6001600160a01b038085165f908152600160209081526040808320938716835292905220829055801561042257826001600160a01b0316846001600160a01b03167f8c5be1e5ebec7d5bd14f71427d1e84f3dd0314c0f7b2291e5b200ac8c7c3b9258460405161066f91815260200190565b60405180910390a350505050565b60065460ff16156106a1576040516313d0ff5960e31b815260040160405180910390fd5b6001600160a01b0383165f90815260056020526040902054839060ff16156106e8576040516375e91ce760e01b81526001600160a01b03909116600482015260240161040b565b506001600160a01b0382165f90815260056020526040902054829060ff1615610730576040516375e91ce760e01b81526001600160a01b03909116600482015260240161040b565b506103a2838383610485565b80356001600160a01b0381168114610752575f5ffd5b919050565b80358015158114610752575f5ffd5b5f5f60408385031215610777575f5ffd5b6107808361073c565b915061078e60208401610757565b90509250929050565b602081525f82518060208401528060208501604085015e5f604082850101526040601f19601f83011684010191505092915050565b5f5f604083850312156107dd575f5ffd5b6107e68361073c565b946020939093013593505050565b5f60208284031215610804575f5ffd5b61080d82610757565b9392505050565b5f5f5f60608486031215610826575f5ffd5b61082f8461073c565b925061083d6020850161073c565b929592945050506040919091013590565b5f6020828403121561085e575f5ffd5b61080d8261073c565b5f5f60408385031215610878575f5ffd5b6108818361073c565b915061078e6020840161073c565b600181811c908216806108a357607f821691505b6020821081036108c157634e487b7160e01b5f52602260045260245ffd5b50919050565b8082018082111561033657634e487b7160e01b5f52601160045260245ffdfea164736f6c6343000825000a",
}

// TestToken is an auto generated Go binding around an Ethereum contract.
type TestToken struct {
	abi abi.ABI
}

// NewTestToken creates a new instance of TestToken.
func NewTestToken() *TestToken {
	parsed, err := TestTokenMetaData.ParseABI()
	if err != nil {
		panic(errors.New("invalid ABI: " + err.Error()))
	}
	return &TestToken{abi: *parsed}
}

// Instance creates a wrapper for a deployed contract instance at the given address.
// Use this to create the instance object passed to abigen v2 library functions Call, Transact, etc.
func (c *TestToken) Instance(backend bind.ContractBackend, addr common.Address) *bind.BoundContract {
	return bind.NewBoundContract(addr, c.abi, backend, backend, backend)
}

// PackAllowance is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xdd62ed3e.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function allowance(address owner, address spender) view returns(uint256)
func (testToken *TestToken) PackAllowance(owner common.Address, spender common.Address) []byte {
	enc, err := testToken.abi.Pack("allowance", owner, spender)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackAllowance is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xdd62ed3e.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function allowance(address owner, address spender) view returns(uint256)
func (testToken *TestToken) TryPackAllowance(owner common.Address, spender common.Address) ([]byte, error) {
	return testToken.abi.Pack("allowance", owner, spender)
}

// UnpackAllowance is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xdd62ed3e.
//
// Solidity: function allowance(address owner, address spender) view returns(uint256)
func (testToken *TestToken) UnpackAllowance(data []byte) (*big.Int, error) {
	out, err := testToken.abi.Unpack("allowance", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackApprove is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x095ea7b3.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function approve(address spender, uint256 value) returns(bool)
func (testToken *TestToken) PackApprove(spender common.Address, value *big.Int) []byte {
	enc, err := testToken.abi.Pack("approve", spender, value)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackApprove is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x095ea7b3.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function approve(address spender, uint256 value) returns(bool)
func (testToken *TestToken) TryPackApprove(spender common.Address, value *big.Int) ([]byte, error) {
	return testToken.abi.Pack("approve", spender, value)
}

// UnpackApprove is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x095ea7b3.
//
// Solidity: function approve(address spender, uint256 value) returns(bool)
func (testToken *TestToken) UnpackApprove(data []byte) (bool, error) {
	out, err := testToken.abi.Unpack("approve", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// PackBalanceOf is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x70a08231.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function balanceOf(address account) view returns(uint256)
func (testToken *TestToken) PackBalanceOf(account common.Address) []byte {
	enc, err := testToken.abi.Pack("balanceOf", account)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackBalanceOf is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x70a08231.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function balanceOf(address account) view returns(uint256)
func (testToken *TestToken) TryPackBalanceOf(account common.Address) ([]byte, error) {
	return testToken.abi.Pack("balanceOf", account)
}

// UnpackBalanceOf is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x70a08231.
//
// Solidity: function balanceOf(address account) view returns(uint256)
func (testToken *TestToken) UnpackBalanceOf(data []byte) (*big.Int, error) {
	out, err := testToken.abi.Unpack("balanceOf", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackBlocked is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xe5962195.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function blocked(address ) view returns(bool)
func (testToken *TestToken) PackBlocked(arg0 common.Address) []byte {
	enc, err := testToken.abi.Pack("blocked", arg0)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackBlocked is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xe5962195.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function blocked(address ) view returns(bool)
func (testToken *TestToken) TryPackBlocked(arg0 common.Address) ([]byte, error) {
	return testToken.abi.Pack("blocked", arg0)
}

// UnpackBlocked is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xe5962195.
//
// Solidity: function blocked(address ) view returns(bool)
func (testToken *TestToken) UnpackBlocked(data []byte) (bool, error) {
	out, err := testToken.abi.Unpack("blocked", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// PackDecimals is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x313ce567.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function decimals() pure returns(uint8)
func (testToken *TestToken) PackDecimals() []byte {
	enc, err := testToken.abi.Pack("decimals")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackDecimals is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x313ce567.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function decimals() pure returns(uint8)
func (testToken *TestToken) TryPackDecimals() ([]byte, error) {
	return testToken.abi.Pack("decimals")
}

// UnpackDecimals is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x313ce567.
//
// Solidity: function decimals() pure returns(uint8)
func (testToken *TestToken) UnpackDecimals(data []byte) (uint8, error) {
	out, err := testToken.abi.Unpack("decimals", data)
	if err != nil {
		return *new(uint8), err
	}
	out0 := *abi.ConvertType(out[0], new(uint8)).(*uint8)
	return out0, nil
}

// PackDestroy is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa24835d1.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function destroy(address holder, uint256 amount) returns()
func (testToken *TestToken) PackDestroy(holder common.Address, amount *big.Int) []byte {
	enc, err := testToken.abi.Pack("destroy", holder, amount)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackDestroy is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa24835d1.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function destroy(address holder, uint256 amount) returns()
func (testToken *TestToken) TryPackDestroy(holder common.Address, amount *big.Int) ([]byte, error) {
	return testToken.abi.Pack("destroy", holder, amount)
}

// PackMint is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x40c10f19.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function mint(address to, uint256 amount) returns()
func (testToken *TestToken) PackMint(to common.Address, amount *big.Int) []byte {
	enc, err := testToken.abi.Pack("mint", to, amount)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackMint is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x40c10f19.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function mint(address to, uint256 amount) returns()
func (testToken *TestToken) TryPackMint(to common.Address, amount *big.Int) ([]byte, error) {
	return testToken.abi.Pack("mint", to, amount)
}

// PackName is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x06fdde03.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function name() view returns(string)
func (testToken *TestToken) PackName() []byte {
	enc, err := testToken.abi.Pack("name")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackName is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x06fdde03.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function name() view returns(string)
func (testToken *TestToken) TryPackName() ([]byte, error) {
	return testToken.abi.Pack("name")
}

// UnpackName is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x06fdde03.
//
// Solidity: function name() view returns(string)
func (testToken *TestToken) UnpackName(data []byte) (string, error) {
	out, err := testToken.abi.Unpack("name", data)
	if err != nil {
		return *new(string), err
	}
	out0 := *abi.ConvertType(out[0], new(string)).(*string)
	return out0, nil
}

// PackPaused is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x5c975abb.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function paused() view returns(bool)
func (testToken *TestToken) PackPaused() []byte {
	enc, err := testToken.abi.Pack("paused")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackPaused is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x5c975abb.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function paused() view returns(bool)
func (testToken *TestToken) TryPackPaused() ([]byte, error) {
	return testToken.abi.Pack("paused")
}

// UnpackPaused is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x5c975abb.
//
// Solidity: function paused() view returns(bool)
func (testToken *TestToken) UnpackPaused(data []byte) (bool, error) {
	out, err := testToken.abi.Unpack("paused", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// PackSetBlocked is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x000af2a1.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function setBlocked(address account, bool isBlocked) returns()
func (testToken *TestToken) PackSetBlocked(account common.Address, isBlocked bool) []byte {
	enc, err := testToken.abi.Pack("setBlocked", account, isBlocked)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackSetBlocked is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x000af2a1.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function setBlocked(address account, bool isBlocked) returns()
func (testToken *TestToken) TryPackSetBlocked(account common.Address, isBlocked bool) ([]byte, error) {
	return testToken.abi.Pack("setBlocked", account, isBlocked)
}

// PackSetPaused is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x16c38b3c.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function setPaused(bool isPaused) returns()
func (testToken *TestToken) PackSetPaused(isPaused bool) []byte {
	enc, err := testToken.abi.Pack("setPaused", isPaused)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackSetPaused is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x16c38b3c.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function setPaused(bool isPaused) returns()
func (testToken *TestToken) TryPackSetPaused(isPaused bool) ([]byte, error) {
	return testToken.abi.Pack("setPaused", isPaused)
}

// PackSymbol is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x95d89b41.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function symbol() view returns(string)
func (testToken *TestToken) PackSymbol() []byte {
	enc, err := testToken.abi.Pack("symbol")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackSymbol is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x95d89b41.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function symbol() view returns(string)
func (testToken *TestToken) TryPackSymbol() ([]byte, error) {
	return testToken.abi.Pack("symbol")
}

// UnpackSymbol is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x95d89b41.
//
// Solidity: function symbol() view returns(string)
func (testToken *TestToken) UnpackSymbol(data []byte) (string, error) {
	out, err := testToken.abi.Unpack("symbol", data)
	if err != nil {
		return *new(string), err
	}
	out0 := *abi.ConvertType(out[0], new(string)).(*string)
	return out0, nil
}

// PackTotalSupply is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x18160ddd.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function totalSupply() view returns(uint256)
func (testToken *TestToken) PackTotalSupply() []byte {
	enc, err := testToken.abi.Pack("totalSupply")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackTotalSupply is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x18160ddd.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function totalSupply() view returns(uint256)
func (testToken *TestToken) TryPackTotalSupply() ([]byte, error) {
	return testToken.abi.Pack("totalSupply")
}

// UnpackTotalSupply is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x18160ddd.
//
// Solidity: function totalSupply() view returns(uint256)
func (testToken *TestToken) UnpackTotalSupply(data []byte) (*big.Int, error) {
	out, err := testToken.abi.Unpack("totalSupply", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackTransfer is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa9059cbb.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function transfer(address to, uint256 value) returns(bool)
func (testToken *TestToken) PackTransfer(to common.Address, value *big.Int) []byte {
	enc, err := testToken.abi.Pack("transfer", to, value)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackTransfer is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa9059cbb.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function transfer(address to, uint256 value) returns(bool)
func (testToken *TestToken) TryPackTransfer(to common.Address, value *big.Int) ([]byte, error) {
	return testToken.abi.Pack("transfer", to, value)
}

// UnpackTransfer is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xa9059cbb.
//
// Solidity: function transfer(address to, uint256 value) returns(bool)
func (testToken *TestToken) UnpackTransfer(data []byte) (bool, error) {
	out, err := testToken.abi.Unpack("transfer", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// PackTransferFrom is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x23b872dd.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function transferFrom(address from, address to, uint256 value) returns(bool)
func (testToken *TestToken) PackTransferFrom(from common.Address, to common.Address, value *big.Int) []byte {
	enc, err := testToken.abi.Pack("transferFrom", from, to, value)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackTransferFrom is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x23b872dd.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function transferFrom(address from, address to, uint256 value) returns(bool)
func (testToken *TestToken) TryPackTransferFrom(from common.Address, to common.Address, value *big.Int) ([]byte, error) {
	return testToken.abi.Pack("transferFrom", from, to, value)
}

// UnpackTransferFrom is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x23b872dd.
//
// Solidity: function transferFrom(address from, address to, uint256 value) returns(bool)
func (testToken *TestToken) UnpackTransferFrom(data []byte) (bool, error) {
	out, err := testToken.abi.Unpack("transferFrom", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// TestTokenApproval represents a Approval event raised by the TestToken contract.
type TestTokenApproval struct {
	Owner   common.Address
	Spender common.Address
	Value   *big.Int
	Raw     *types.Log // Blockchain specific contextual infos
}

const TestTokenApprovalEventName = "Approval"

// ContractEventName returns the user-defined event name.
func (TestTokenApproval) ContractEventName() string {
	return TestTokenApprovalEventName
}

// UnpackApprovalEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Approval(address indexed owner, address indexed spender, uint256 value)
func (testToken *TestToken) UnpackApprovalEvent(log *types.Log) (*TestTokenApproval, error) {
	event := "Approval"
	if len(log.Topics) == 0 || log.Topics[0] != testToken.abi.Events[event].ID {
		return nil, errors.New("event signature mismatch")
	}
	out := new(TestTokenApproval)
	if len(log.Data) > 0 {
		if err := testToken.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range testToken.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// TestTokenTransfer represents a Transfer event raised by the TestToken contract.
type TestTokenTransfer struct {
	From  common.Address
	To    common.Address
	Value *big.Int
	Raw   *types.Log // Blockchain specific contextual infos
}

const TestTokenTransferEventName = "Transfer"

// ContractEventName returns the user-defined event name.
func (TestTokenTransfer) ContractEventName() string {
	return TestTokenTransferEventName
}

// UnpackTransferEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Transfer(address indexed from, address indexed to, uint256 value)
func (testToken *TestToken) UnpackTransferEvent(log *types.Log) (*TestTokenTransfer, error) {
	event := "Transfer"
	if len(log.Topics) == 0 || log.Topics[0] != testToken.abi.Events[event].ID {
		return nil, errors.New("event signature mismatch")
	}
	out := new(TestTokenTransfer)
	if len(log.Data) > 0 {
		if err := testToken.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range testToken.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// UnpackError attempts to decode the provided error data using user-defined
// error definitions.
func (testToken *TestToken) UnpackError(raw []byte) (any, error) {
	if bytes.Equal(raw[:4], testToken.abi.Errors["Blocked"].ID.Bytes()[:4]) {
		return testToken.UnpackBlockedError(raw[4:])
	}
	if bytes.Equal(raw[:4], testToken.abi.Errors["ERC20InsufficientAllowance"].ID.Bytes()[:4]) {
		return testToken.UnpackERC20InsufficientAllowanceError(raw[4:])
	}
	if bytes.Equal(raw[:4], testToken.abi.Errors["ERC20InsufficientBalance"].ID.Bytes()[:4]) {
		return testToken.UnpackERC20InsufficientBalanceError(raw[4:])
	}
	if bytes.Equal(raw[:4], testToken.abi.Errors["ERC20InvalidApprover"].ID.Bytes()[:4]) {
		return testToken.UnpackERC20InvalidApproverError(raw[4:])
	}
	if bytes.Equal(raw[:4], testToken.abi.Errors["ERC20InvalidReceiver"].ID.Bytes()[:4]) {
		return testToken.UnpackERC20InvalidReceiverError(raw[4:])
	}
	if bytes.Equal(raw[:4], testToken.abi.Errors["ERC20InvalidSender"].ID.Bytes()[:4]) {
		return testToken.UnpackERC20InvalidSenderError(raw[4:])
	}
	if bytes.Equal(raw[:4], testToken.abi.Errors["ERC20InvalidSpender"].ID.Bytes()[:4]) {
		return testToken.UnpackERC20InvalidSpenderError(raw[4:])
	}
	if bytes.Equal(raw[:4], testToken.abi.Errors["Paused"].ID.Bytes()[:4]) {
		return testToken.UnpackPausedError(raw[4:])
	}
	return nil, errors.New("Unknown error")
}

// TestTokenBlocked represents a Blocked error raised by the TestToken contract.
type TestTokenBlocked struct {
	Account common.Address
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error Blocked(address account)
func TestTokenBlockedErrorID() common.Hash {
	return common.HexToHash("0x75e91ce73c1d3352d8dd3610443539cd33dfe13b1de8f8caae54ec26dd0dc9cb")
}

// UnpackBlockedError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error Blocked(address account)
func (testToken *TestToken) UnpackBlockedError(raw []byte) (*TestTokenBlocked, error) {
	out := new(TestTokenBlocked)
	if err := testToken.abi.UnpackIntoInterface(out, "Blocked", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// TestTokenERC20InsufficientAllowance represents a ERC20InsufficientAllowance error raised by the TestToken contract.
type TestTokenERC20InsufficientAllowance struct {
	Spender   common.Address
	Allowance *big.Int
	Needed    *big.Int
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ERC20InsufficientAllowance(address spender, uint256 allowance, uint256 needed)
func TestTokenERC20InsufficientAllowanceErrorID() common.Hash {
	return common.HexToHash("0xfb8f41b23e99d2101d86da76cdfa87dd51c82ed07d3cb62cbc473e469dbc75c3")
}

// UnpackERC20InsufficientAllowanceError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ERC20InsufficientAllowance(address spender, uint256 allowance, uint256 needed)
func (testToken *TestToken) UnpackERC20InsufficientAllowanceError(raw []byte) (*TestTokenERC20InsufficientAllowance, error) {
	out := new(TestTokenERC20InsufficientAllowance)
	if err := testToken.abi.UnpackIntoInterface(out, "ERC20InsufficientAllowance", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// TestTokenERC20InsufficientBalance represents a ERC20InsufficientBalance error raised by the TestToken contract.
type TestTokenERC20InsufficientBalance struct {
	Sender  common.Address
	Balance *big.Int
	Needed  *big.Int
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ERC20InsufficientBalance(address sender, uint256 balance, uint256 needed)
func TestTokenERC20InsufficientBalanceErrorID() common.Hash {
	return common.HexToHash("0xe450d38cd8d9f7d95077d567d60ed49c7254716e6ad08fc9872816c97e0ffec6")
}

// UnpackERC20InsufficientBalanceError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ERC20InsufficientBalance(address sender, uint256 balance, uint256 needed)
func (testToken *TestToken) UnpackERC20InsufficientBalanceError(raw []byte) (*TestTokenERC20InsufficientBalance, error) {
	out := new(TestTokenERC20InsufficientBalance)
	if err := testToken.abi.UnpackIntoInterface(out, "ERC20InsufficientBalance", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// TestTokenERC20InvalidApprover represents a ERC20InvalidApprover error raised by the TestToken contract.
type TestTokenERC20InvalidApprover struct {
	Approver common.Address
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ERC20InvalidApprover(address approver)
func TestTokenERC20InvalidApproverErrorID() common.Hash {
	return common.HexToHash("0xe602df05cc75712490294c6c104ab7c17f4030363910a7a2626411c6d3118847")
}

// UnpackERC20InvalidApproverError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ERC20InvalidApprover(address approver)
func (testToken *TestToken) UnpackERC20InvalidApproverError(raw []byte) (*TestTokenERC20InvalidApprover, error) {
	out := new(TestTokenERC20InvalidApprover)
	if err := testToken.abi.UnpackIntoInterface(out, "ERC20InvalidApprover", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// TestTokenERC20InvalidReceiver represents a ERC20InvalidReceiver error raised by the TestToken contract.
type TestTokenERC20InvalidReceiver struct {
	Receiver common.Address
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ERC20InvalidReceiver(address receiver)
func TestTokenERC20InvalidReceiverErrorID() common.Hash {
	return common.HexToHash("0xec442f055133b72f3b2f9f0bb351c406b178527de2040a7d1feb4e058771f613")
}

// UnpackERC20InvalidReceiverError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ERC20InvalidReceiver(address receiver)
func (testToken *TestToken) UnpackERC20InvalidReceiverError(raw []byte) (*TestTokenERC20InvalidReceiver, error) {
	out := new(TestTokenERC20InvalidReceiver)
	if err := testToken.abi.UnpackIntoInterface(out, "ERC20InvalidReceiver", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// TestTokenERC20InvalidSender represents a ERC20InvalidSender error raised by the TestToken contract.
type TestTokenERC20InvalidSender struct {
	Sender common.Address
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ERC20InvalidSender(address sender)
func TestTokenERC20InvalidSenderErrorID() common.Hash {
	return common.HexToHash("0x96c6fd1edd0cd6ef7ff0ecc0facdf53148dc0048b57fe58af65755250a7a96bd")
}

// UnpackERC20InvalidSenderError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ERC20InvalidSender(address sender)
func (testToken *TestToken) UnpackERC20InvalidSenderError(raw []byte) (*TestTokenERC20InvalidSender, error) {
	out := new(TestTokenERC20InvalidSender)
	if err := testToken.abi.UnpackIntoInterface(out, "ERC20InvalidSender", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// TestTokenERC20InvalidSpender represents a ERC20InvalidSpender error raised by the TestToken contract.
type TestTokenERC20InvalidSpender struct {
	Spender common.Address
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ERC20InvalidSpender(address spender)
func TestTokenERC20InvalidSpenderErrorID() common.Hash {
	return common.HexToHash("0x94280d62c347d8d9f4d59a76ea321452406db88df38e0c9da304f58b57b373a2")
}

// UnpackERC20InvalidSpenderError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ERC20InvalidSpender(address spender)
func (testToken *TestToken) UnpackERC20InvalidSpenderError(raw []byte) (*TestTokenERC20InvalidSpender, error) {
	out := new(TestTokenERC20InvalidSpender)
	if err := testToken.abi.UnpackIntoInterface(out, "ERC20InvalidSpender", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// TestTokenPaused represents a Paused error raised by the TestToken contract.
type TestTokenPaused struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error Paused()
func TestTokenPausedErrorID() common.Hash {
	return common.HexToHash("0x9e87fac88ff661f02d44f95383c817fece4bce600a3dab7a54406878b965e752")
}

// UnpackPausedError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error Paused()
func (testToken *TestToken) UnpackPausedError(raw []byte) (*TestTokenPaused, error) {
	out := new(TestTokenPaused)
	if err := testToken.abi.UnpackIntoInterface(out, "Paused", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultMetaData contains all meta data concerning the Vault contract.
var VaultMetaData = bind.MetaData{
	ABI: "[{\"type\":\"constructor\",\"inputs\":[{\"name\":\"asset_\",\"type\":\"address\",\"internalType\":\"contractIERC20\"},{\"name\":\"owner_\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"operator_\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"moveLimit_\",\"type\":\"uint96\",\"internalType\":\"uint96\"},{\"name\":\"movePeriod_\",\"type\":\"uint32\",\"internalType\":\"uint32\"},{\"name\":\"answerTime_\",\"type\":\"uint32\",\"internalType\":\"uint32\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"ACCEPT_TIME\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"LONGEST_ANSWER_TIME\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"SHORTEST_ANSWER_TIME\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"VERSION\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"acceptDeposit\",\"inputs\":[{\"name\":\"operationId\",\"type\":\"bytes32\",\"internalType\":\"bytes32\"},{\"name\":\"intentId\",\"type\":\"bytes16\",\"internalType\":\"bytes16\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"acceptOwnership\",\"inputs\":[],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"accounts\",\"inputs\":[{\"name\":\"tableId\",\"type\":\"bytes16\",\"internalType\":\"bytes16\"},{\"name\":\"wallet\",\"type\":\"address\",\"internalType\":\"address\"}],\"outputs\":[{\"name\":\"balance\",\"type\":\"uint96\",\"internalType\":\"uint96\"},{\"name\":\"result\",\"type\":\"int104\",\"internalType\":\"int104\"},{\"name\":\"answerBy\",\"type\":\"uint40\",\"internalType\":\"uint40\"},{\"name\":\"opened\",\"type\":\"bool\",\"internalType\":\"bool\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"accumulatedRake\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"answerTime\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"areDone\",\"inputs\":[{\"name\":\"operationIds\",\"type\":\"bytes32[]\",\"internalType\":\"bytes32[]\"}],\"outputs\":[{\"name\":\"answers\",\"type\":\"bool[]\",\"internalType\":\"bool[]\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"asset\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\",\"internalType\":\"contractIERC20\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"claim\",\"inputs\":[],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"claimable\",\"inputs\":[{\"name\":\"payee\",\"type\":\"address\",\"internalType\":\"address\"}],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"claimedAhead\",\"inputs\":[{\"name\":\"payee\",\"type\":\"address\",\"internalType\":\"address\"}],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"closeTable\",\"inputs\":[{\"name\":\"operationId\",\"type\":\"bytes32\",\"internalType\":\"bytes32\"},{\"name\":\"tableId\",\"type\":\"bytes16\",\"internalType\":\"bytes16\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"collectRake\",\"inputs\":[{\"name\":\"operationId\",\"type\":\"bytes32\",\"internalType\":\"bytes32\"},{\"name\":\"tableId\",\"type\":\"bytes16\",\"internalType\":\"bytes16\"},{\"name\":\"amount\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"counts\",\"inputs\":[],\"outputs\":[{\"name\":\"depositCount\",\"type\":\"uint256\",\"internalType\":\"uint256\"},{\"name\":\"operationCount\",\"type\":\"uint256\",\"internalType\":\"uint256\"},{\"name\":\"exitRequestCount\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"deposit\",\"inputs\":[{\"name\":\"intentId\",\"type\":\"bytes16\",\"internalType\":\"bytes16\"},{\"name\":\"tableId\",\"type\":\"bytes16\",\"internalType\":\"bytes16\"},{\"name\":\"amount\",\"type\":\"uint96\",\"internalType\":\"uint96\"},{\"name\":\"expiresAt\",\"type\":\"uint40\",\"internalType\":\"uint40\"},{\"name\":\"invitation\",\"type\":\"bytes\",\"internalType\":\"bytes\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"deposits\",\"inputs\":[{\"name\":\"intentId\",\"type\":\"bytes16\",\"internalType\":\"bytes16\"}],\"outputs\":[{\"name\":\"payer\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"expiresAt\",\"type\":\"uint40\",\"internalType\":\"uint40\"},{\"name\":\"state\",\"type\":\"uint8\",\"internalType\":\"enumBooks.DepositState\"},{\"name\":\"tableId\",\"type\":\"bytes16\",\"internalType\":\"bytes16\"},{\"name\":\"amount\",\"type\":\"uint96\",\"internalType\":\"uint96\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"done\",\"inputs\":[{\"name\":\"operationId\",\"type\":\"bytes32\",\"internalType\":\"bytes32\"}],\"outputs\":[{\"name\":\"\",\"type\":\"bool\",\"internalType\":\"bool\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"eip712Domain\",\"inputs\":[],\"outputs\":[{\"name\":\"fields\",\"type\":\"bytes1\",\"internalType\":\"bytes1\"},{\"name\":\"name\",\"type\":\"string\",\"internalType\":\"string\"},{\"name\":\"version\",\"type\":\"string\",\"internalType\":\"string\"},{\"name\":\"chainId\",\"type\":\"uint256\",\"internalType\":\"uint256\"},{\"name\":\"verifyingContract\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"salt\",\"type\":\"bytes32\",\"internalType\":\"bytes32\"},{\"name\":\"extensions\",\"type\":\"uint256[]\",\"internalType\":\"uint256[]\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"hold\",\"inputs\":[{\"name\":\"operationId\",\"type\":\"bytes32\",\"internalType\":\"bytes32\"},{\"name\":\"tableId\",\"type\":\"bytes16\",\"internalType\":\"bytes16\"},{\"name\":\"amount\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"listAccounts\",\"inputs\":[{\"name\":\"tableId\",\"type\":\"bytes16\",\"internalType\":\"bytes16\"},{\"name\":\"start\",\"type\":\"uint256\",\"internalType\":\"uint256\"},{\"name\":\"most\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"outputs\":[{\"name\":\"wallets\",\"type\":\"address[]\",\"internalType\":\"address[]\"},{\"name\":\"entries\",\"type\":\"tuple[]\",\"internalType\":\"structBooks.Account[]\",\"components\":[{\"name\":\"balance\",\"type\":\"uint96\",\"internalType\":\"uint96\"},{\"name\":\"result\",\"type\":\"int104\",\"internalType\":\"int104\"},{\"name\":\"answerBy\",\"type\":\"uint40\",\"internalType\":\"uint40\"},{\"name\":\"opened\",\"type\":\"bool\",\"internalType\":\"bool\"}]}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"listDeposits\",\"inputs\":[{\"name\":\"start\",\"type\":\"uint256\",\"internalType\":\"uint256\"},{\"name\":\"most\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"outputs\":[{\"name\":\"intentIds\",\"type\":\"bytes16[]\",\"internalType\":\"bytes16[]\"},{\"name\":\"entries\",\"type\":\"tuple[]\",\"internalType\":\"structBooks.Deposit[]\",\"components\":[{\"name\":\"payer\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"expiresAt\",\"type\":\"uint40\",\"internalType\":\"uint40\"},{\"name\":\"state\",\"type\":\"uint8\",\"internalType\":\"enumBooks.DepositState\"},{\"name\":\"tableId\",\"type\":\"bytes16\",\"internalType\":\"bytes16\"},{\"name\":\"amount\",\"type\":\"uint96\",\"internalType\":\"uint96\"}]}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"listDepositsOf\",\"inputs\":[{\"name\":\"payer\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"start\",\"type\":\"uint256\",\"internalType\":\"uint256\"},{\"name\":\"most\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"outputs\":[{\"name\":\"intentIds\",\"type\":\"bytes16[]\",\"internalType\":\"bytes16[]\"},{\"name\":\"entries\",\"type\":\"tuple[]\",\"internalType\":\"structBooks.Deposit[]\",\"components\":[{\"name\":\"payer\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"expiresAt\",\"type\":\"uint40\",\"internalType\":\"uint40\"},{\"name\":\"state\",\"type\":\"uint8\",\"internalType\":\"enumBooks.DepositState\"},{\"name\":\"tableId\",\"type\":\"bytes16\",\"internalType\":\"bytes16\"},{\"name\":\"amount\",\"type\":\"uint96\",\"internalType\":\"uint96\"}]}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"listExitRequests\",\"inputs\":[{\"name\":\"start\",\"type\":\"uint256\",\"internalType\":\"uint256\"},{\"name\":\"most\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"outputs\":[{\"name\":\"requests\",\"type\":\"tuple[]\",\"internalType\":\"structBooks.ExitRequest[]\",\"components\":[{\"name\":\"tableId\",\"type\":\"bytes16\",\"internalType\":\"bytes16\"},{\"name\":\"wallet\",\"type\":\"address\",\"internalType\":\"address\"}]},{\"name\":\"entries\",\"type\":\"tuple[]\",\"internalType\":\"structBooks.Account[]\",\"components\":[{\"name\":\"balance\",\"type\":\"uint96\",\"internalType\":\"uint96\"},{\"name\":\"result\",\"type\":\"int104\",\"internalType\":\"int104\"},{\"name\":\"answerBy\",\"type\":\"uint40\",\"internalType\":\"uint40\"},{\"name\":\"opened\",\"type\":\"bool\",\"internalType\":\"bool\"}]}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"listOperations\",\"inputs\":[{\"name\":\"start\",\"type\":\"uint256\",\"internalType\":\"uint256\"},{\"name\":\"most\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"outputs\":[{\"name\":\"operationIds\",\"type\":\"bytes32[]\",\"internalType\":\"bytes32[]\"},{\"name\":\"entries\",\"type\":\"tuple[]\",\"internalType\":\"structBooks.Operation[]\",\"components\":[{\"name\":\"tableId\",\"type\":\"bytes16\",\"internalType\":\"bytes16\"},{\"name\":\"amount\",\"type\":\"uint120\",\"internalType\":\"uint120\"},{\"name\":\"done\",\"type\":\"bool\",\"internalType\":\"bool\"}]}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"movable\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"moveLimit\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"movePeriod\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"multicall\",\"inputs\":[{\"name\":\"data\",\"type\":\"bytes[]\",\"internalType\":\"bytes[]\"}],\"outputs\":[{\"name\":\"results\",\"type\":\"bytes[]\",\"internalType\":\"bytes[]\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"operations\",\"inputs\":[{\"name\":\"operationId\",\"type\":\"bytes32\",\"internalType\":\"bytes32\"}],\"outputs\":[{\"name\":\"tableId\",\"type\":\"bytes16\",\"internalType\":\"bytes16\"},{\"name\":\"amount\",\"type\":\"uint120\",\"internalType\":\"uint120\"},{\"name\":\"done\",\"type\":\"bool\",\"internalType\":\"bool\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"operator\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\",\"internalType\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"owed\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"owner\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\",\"internalType\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"pause\",\"inputs\":[],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"paused\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"bool\",\"internalType\":\"bool\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"payClaim\",\"inputs\":[{\"name\":\"operationId\",\"type\":\"bytes32\",\"internalType\":\"bytes32\"},{\"name\":\"player\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"amount\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"pendingOwner\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\",\"internalType\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"prepareEscape\",\"inputs\":[{\"name\":\"operationId\",\"type\":\"bytes32\",\"internalType\":\"bytes32\"},{\"name\":\"tableId\",\"type\":\"bytes16\",\"internalType\":\"bytes16\"},{\"name\":\"amount\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"record\",\"inputs\":[{\"name\":\"tableId\",\"type\":\"bytes16\",\"internalType\":\"bytes16\"},{\"name\":\"sequence\",\"type\":\"uint64\",\"internalType\":\"uint64\"},{\"name\":\"wallets\",\"type\":\"address[]\",\"internalType\":\"address[]\"},{\"name\":\"results\",\"type\":\"int104[]\",\"internalType\":\"int104[]\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"release\",\"inputs\":[{\"name\":\"tableId\",\"type\":\"bytes16\",\"internalType\":\"bytes16\"},{\"name\":\"wallet\",\"type\":\"address\",\"internalType\":\"address\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"releaseHold\",\"inputs\":[{\"name\":\"operationId\",\"type\":\"bytes32\",\"internalType\":\"bytes32\"},{\"name\":\"tableId\",\"type\":\"bytes16\",\"internalType\":\"bytes16\"},{\"name\":\"amount\",\"type\":\"uint256\",\"internalType\":\"uint256\"},{\"name\":\"players\",\"type\":\"address[]\",\"internalType\":\"address[]\"},{\"name\":\"amounts\",\"type\":\"uint256[]\",\"internalType\":\"uint256[]\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"releaseRake\",\"inputs\":[{\"name\":\"tableId\",\"type\":\"bytes16\",\"internalType\":\"bytes16\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"renounceOwnership\",\"inputs\":[],\"outputs\":[],\"stateMutability\":\"pure\"},{\"type\":\"function\",\"name\":\"requestExit\",\"inputs\":[{\"name\":\"tableId\",\"type\":\"bytes16\",\"internalType\":\"bytes16\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"returnDeposit\",\"inputs\":[{\"name\":\"operationId\",\"type\":\"bytes32\",\"internalType\":\"bytes32\"},{\"name\":\"intentId\",\"type\":\"bytes16\",\"internalType\":\"bytes16\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"returnSurplus\",\"inputs\":[{\"name\":\"operationId\",\"type\":\"bytes32\",\"internalType\":\"bytes32\"},{\"name\":\"sender\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"amount\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"setAside\",\"inputs\":[{\"name\":\"operationId\",\"type\":\"bytes32\",\"internalType\":\"bytes32\"},{\"name\":\"tableId\",\"type\":\"bytes16\",\"internalType\":\"bytes16\"},{\"name\":\"player\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"amount\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"setOperator\",\"inputs\":[{\"name\":\"operator_\",\"type\":\"address\",\"internalType\":\"address\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"settle\",\"inputs\":[{\"name\":\"operationId\",\"type\":\"bytes32\",\"internalType\":\"bytes32\"},{\"name\":\"tableId\",\"type\":\"bytes16\",\"internalType\":\"bytes16\"},{\"name\":\"player\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"amount\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"stop\",\"inputs\":[{\"name\":\"tableId\",\"type\":\"bytes16\",\"internalType\":\"bytes16\"},{\"name\":\"wallet\",\"type\":\"address\",\"internalType\":\"address\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"stopped\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"bool\",\"internalType\":\"bool\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"tableEscape\",\"inputs\":[{\"name\":\"tableId\",\"type\":\"bytes16\",\"internalType\":\"bytes16\"},{\"name\":\"players\",\"type\":\"address[]\",\"internalType\":\"address[]\"},{\"name\":\"amounts\",\"type\":\"uint256[]\",\"internalType\":\"uint256[]\"},{\"name\":\"token\",\"type\":\"address\",\"internalType\":\"address\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"tables\",\"inputs\":[{\"name\":\"tableId\",\"type\":\"bytes16\",\"internalType\":\"bytes16\"}],\"outputs\":[{\"name\":\"pool\",\"type\":\"uint128\",\"internalType\":\"uint128\"},{\"name\":\"rake\",\"type\":\"uint128\",\"internalType\":\"uint128\"},{\"name\":\"held\",\"type\":\"uint128\",\"internalType\":\"uint128\"},{\"name\":\"sequence\",\"type\":\"uint64\",\"internalType\":\"uint64\"},{\"name\":\"recordedAt\",\"type\":\"uint40\",\"internalType\":\"uint40\"},{\"name\":\"status\",\"type\":\"uint8\",\"internalType\":\"enumBooks.Status\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"takeBack\",\"inputs\":[{\"name\":\"intentId\",\"type\":\"bytes16\",\"internalType\":\"bytes16\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"totals\",\"inputs\":[],\"outputs\":[{\"name\":\"pools\",\"type\":\"uint128\",\"internalType\":\"uint128\"},{\"name\":\"claims\",\"type\":\"uint128\",\"internalType\":\"uint128\"},{\"name\":\"rake\",\"type\":\"uint128\",\"internalType\":\"uint128\"},{\"name\":\"held\",\"type\":\"uint128\",\"internalType\":\"uint128\"},{\"name\":\"waiting\",\"type\":\"uint128\",\"internalType\":\"uint128\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"transferOwnership\",\"inputs\":[{\"name\":\"newOwner\",\"type\":\"address\",\"internalType\":\"address\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"unpause\",\"inputs\":[],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"event\",\"name\":\"Credited\",\"inputs\":[{\"name\":\"payee\",\"type\":\"address\",\"indexed\":true,\"internalType\":\"address\"},{\"name\":\"amount\",\"type\":\"uint256\",\"indexed\":false,\"internalType\":\"uint256\"}],\"anonymous\":false},{\"type\":\"event\",\"name\":\"Deposited\",\"inputs\":[{\"name\":\"intentId\",\"type\":\"bytes16\",\"indexed\":true,\"internalType\":\"bytes16\"},{\"name\":\"tableId\",\"type\":\"bytes16\",\"indexed\":true,\"internalType\":\"bytes16\"},{\"name\":\"payer\",\"type\":\"address\",\"indexed\":true,\"internalType\":\"address\"},{\"name\":\"amount\",\"type\":\"uint256\",\"indexed\":false,\"internalType\":\"uint256\"}],\"anonymous\":false},{\"type\":\"event\",\"name\":\"Done\",\"inputs\":[{\"name\":\"operationId\",\"type\":\"bytes32\",\"indexed\":true,\"internalType\":\"bytes32\"}],\"anonymous\":false},{\"type\":\"event\",\"name\":\"EIP712DomainChanged\",\"inputs\":[],\"anonymous\":false},{\"type\":\"event\",\"name\":\"Ended\",\"inputs\":[{\"name\":\"tableId\",\"type\":\"bytes16\",\"indexed\":true,\"internalType\":\"bytes16\"},{\"name\":\"status\",\"type\":\"uint8\",\"indexed\":false,\"internalType\":\"enumBooks.Status\"}],\"anonymous\":false},{\"type\":\"event\",\"name\":\"ExitRequested\",\"inputs\":[{\"name\":\"tableId\",\"type\":\"bytes16\",\"indexed\":true,\"internalType\":\"bytes16\"},{\"name\":\"wallet\",\"type\":\"address\",\"indexed\":true,\"internalType\":\"address\"},{\"name\":\"answerBy\",\"type\":\"uint256\",\"indexed\":false,\"internalType\":\"uint256\"}],\"anonymous\":false},{\"type\":\"event\",\"name\":\"OperatorChanged\",\"inputs\":[{\"name\":\"operator\",\"type\":\"address\",\"indexed\":true,\"internalType\":\"address\"}],\"anonymous\":false},{\"type\":\"event\",\"name\":\"OwnershipTransferStarted\",\"inputs\":[{\"name\":\"previousOwner\",\"type\":\"address\",\"indexed\":true,\"internalType\":\"address\"},{\"name\":\"newOwner\",\"type\":\"address\",\"indexed\":true,\"internalType\":\"address\"}],\"anonymous\":false},{\"type\":\"event\",\"name\":\"OwnershipTransferred\",\"inputs\":[{\"name\":\"previousOwner\",\"type\":\"address\",\"indexed\":true,\"internalType\":\"address\"},{\"name\":\"newOwner\",\"type\":\"address\",\"indexed\":true,\"internalType\":\"address\"}],\"anonymous\":false},{\"type\":\"event\",\"name\":\"Paused\",\"inputs\":[{\"name\":\"account\",\"type\":\"address\",\"indexed\":false,\"internalType\":\"address\"}],\"anonymous\":false},{\"type\":\"event\",\"name\":\"Recorded\",\"inputs\":[{\"name\":\"tableId\",\"type\":\"bytes16\",\"indexed\":true,\"internalType\":\"bytes16\"},{\"name\":\"sequence\",\"type\":\"uint64\",\"indexed\":false,\"internalType\":\"uint64\"},{\"name\":\"moved\",\"type\":\"uint256\",\"indexed\":false,\"internalType\":\"uint256\"}],\"anonymous\":false},{\"type\":\"event\",\"name\":\"Stopped\",\"inputs\":[{\"name\":\"tableId\",\"type\":\"bytes16\",\"indexed\":true,\"internalType\":\"bytes16\"},{\"name\":\"wallet\",\"type\":\"address\",\"indexed\":true,\"internalType\":\"address\"}],\"anonymous\":false},{\"type\":\"event\",\"name\":\"TakenBack\",\"inputs\":[{\"name\":\"intentId\",\"type\":\"bytes16\",\"indexed\":true,\"internalType\":\"bytes16\"}],\"anonymous\":false},{\"type\":\"event\",\"name\":\"Unpaused\",\"inputs\":[{\"name\":\"account\",\"type\":\"address\",\"indexed\":false,\"internalType\":\"address\"}],\"anonymous\":false},{\"type\":\"error\",\"name\":\"AddressEmptyCode\",\"inputs\":[{\"name\":\"target\",\"type\":\"address\",\"internalType\":\"address\"}]},{\"type\":\"error\",\"name\":\"AlreadyDone\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"AlreadyPaid\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"AlreadyRequested\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"BadAnswerTime\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"BadLimit\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"BadSequence\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"BalanceTooSmall\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"ECDSAInvalidSignature\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"ECDSAInvalidSignatureLength\",\"inputs\":[{\"name\":\"length\",\"type\":\"uint256\",\"internalType\":\"uint256\"}]},{\"type\":\"error\",\"name\":\"ECDSAInvalidSignatureS\",\"inputs\":[{\"name\":\"s\",\"type\":\"bytes32\",\"internalType\":\"bytes32\"}]},{\"type\":\"error\",\"name\":\"EnforcedPause\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"ExpectedPause\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"FailedCall\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"InexactTransfer\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"InvalidShortString\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"InvitationExpired\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"IsStopped\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"LengthsDiffer\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"NoAccount\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"NoSurplus\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"NotEmpty\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"NotInvited\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"NotOperator\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"NotPaid\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"NotPayer\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"NotRequested\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"NotStopped\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"NothingToLeaveWith\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"OverLimit\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"OwnableInvalidOwner\",\"inputs\":[{\"name\":\"owner\",\"type\":\"address\",\"internalType\":\"address\"}]},{\"type\":\"error\",\"name\":\"OwnableUnauthorizedAccount\",\"inputs\":[{\"name\":\"account\",\"type\":\"address\",\"internalType\":\"address\"}]},{\"type\":\"error\",\"name\":\"PoolTooSmall\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"ReentrancyGuardReentrantCall\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"SafeCastOverflowedIntToUint\",\"inputs\":[{\"name\":\"value\",\"type\":\"int256\",\"internalType\":\"int256\"}]},{\"type\":\"error\",\"name\":\"SafeCastOverflowedUintDowncast\",\"inputs\":[{\"name\":\"bits\",\"type\":\"uint8\",\"internalType\":\"uint8\"},{\"name\":\"value\",\"type\":\"uint256\",\"internalType\":\"uint256\"}]},{\"type\":\"error\",\"name\":\"SafeCastOverflowedUintToInt\",\"inputs\":[{\"name\":\"value\",\"type\":\"uint256\",\"internalType\":\"uint256\"}]},{\"type\":\"error\",\"name\":\"SafeERC20FailedOperation\",\"inputs\":[{\"name\":\"token\",\"type\":\"address\",\"internalType\":\"address\"}]},{\"type\":\"error\",\"name\":\"Shortfall\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"StringTooLong\",\"inputs\":[{\"name\":\"str\",\"type\":\"string\",\"internalType\":\"string\"}]},{\"type\":\"error\",\"name\":\"TooEarly\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"TransferRefused\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"WrongSplit\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"WrongToken\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"ZeroAddress\",\"inputs\":[]}]",
	ID:  "Vault",
	Bin: "0x6101e0604052348015610010575f5ffd5b5060405161521338038061521383398101604081905261002f916103b8565b6040518060400160405280600d81526020016c141a5d189bdcdcc815985d5b1d609a1b815250604051806040016040528060018152602001601960f91b8152508685855f826001600160601b031611801561008f57505f8163ffffffff16115b6100ac57604051631e0267bb60e01b815260040160405180910390fd5b6001600160601b0390911660805263ffffffff1660a0526001600160a01b0381166100f157604051631e4fbdf760e01b81525f60048201526024015b60405180910390fd5b6100fa81610272565b506101048261028e565b610160526101118161028e565b61018052815160208084019190912061012052815190820120610140524660e05261019f6101205161014051604080517f8b73c3c69bb8fe3d512ecc4cf759cc79239f7b179b0ffacaa9a75d522b39400f60208201529081019290925260608201524660808201523060a08201525f9060c00160405160208183030381529060405280519060200120905090565b60c0525050306101005260017f9b779b17422d0df92223018b32b4d1fa46e071723d6817e2486d003becc55f00556201518063ffffffff8216108015906101ef575062278d008163ffffffff1611155b61020c57604051633259a4b160e01b815260040160405180910390fd5b8063ffffffff168263ffffffff166002610226919061043e565b111561024557604051631e0267bb60e01b815260040160405180910390fd5b6001600160a01b0386166101a05263ffffffff81166101c052610267846102cb565b5050505050506104c2565b601080546001600160a01b031916905561028b8161033b565b50565b5f5f829050601f815111156102b8578260405163305a27a960e01b81526004016100e89190610467565b80516102c38261049c565b179392505050565b6001600160a01b0381166102f25760405163d92e233d60e01b815260040160405180910390fd5b601380546001600160a01b0319166001600160a01b0383169081179091556040517f4721129e0e676ed6a92909bb24e853ccdd63ad72280cc2e974e38e480e0e6e54905f90a250565b600f80546001600160a01b038381166001600160a01b0319831681179093556040519116919082907f8be0079c531659141344cd1fd0a4f28419497f9722a3daafe3b4186f6b6457e0905f90a35050565b6001600160a01b038116811461028b575f5ffd5b805163ffffffff811681146103b3575f5ffd5b919050565b5f5f5f5f5f5f60c087890312156103cd575f5ffd5b86516103d88161038c565b60208801519096506103e98161038c565b60408801519095506103fa8161038c565b60608801519094506001600160601b0381168114610416575f5ffd5b9250610424608088016103a0565b915061043260a088016103a0565b90509295509295509295565b808202811582820484141761046157634e487b7160e01b5f52601160045260245ffd5b92915050565b602081525f82518060208401528060208501604085015e5f604082850101526040601f19601f83011684010191505092915050565b805160208083015191908110156104bc575f198160200360031b1b821691505b50919050565b60805160a05160c05160e05161010051610120516101405161016051610180516101a0516101c051614c8461058f5f395f81816109de0152610dbc01525f8181610536015281816110220152818161125901528181611b6e015281816120e0015281816123f50152818161244e015261318d01525f61335e01525f61333301525f613d6c01525f613d4401525f613c9f01525f613cc901525f613cf301525f81816109a601526110ec01525f818161070a0152818161110e01528181611177015261304f0152614c845ff3fe608060405234801561000f575f5ffd5b5060043610610388575f3560e01c806379ba5097116101df578063c93dfd7f11610109578063eb35f44e116100a9578063f31d110a11610079578063f31d110a14610a6d578063fbe790c514610a80578063fc68947114610a8a578063ffa1ad7414610a93575f5ffd5b8063eb35f44e14610a13578063eceb73aa14610a26578063ef45a77814610a39578063f2fde38b14610a5a575f5ffd5b8063d9a598e8116100e4578063d9a598e8146109a1578063e30c3978146109c8578063e6a789ba146109d9578063e761304b14610a00575f5ffd5b8063c93dfd7f1461095a578063cf6bc8171461097b578063d420456e1461098e575f5ffd5b8063b3ab15fb1161017f578063c038a38e1161014f578063c038a38e14610855578063c6967e43146108c1578063c74f349b146108e2578063c87d677914610952575f5ffd5b8063b3ab15fb14610812578063bb08993c14610825578063bcbc394f14610838578063bec3d1011461084b575f5ffd5b806384b0196e116101ba57806384b0196e146107b55780638da5cb5b146107d0578063a2c5d43f146107e1578063ac9650d8146107f2575f5ffd5b806379ba509714610781578063817cc1ea146107895780638456cb59146107ad575f5ffd5b806341cd78f3116102c05780635c975abb116102605780636fa07bba116102305780636fa07bba1461073f5780637137fd7814610752578063715018a61461076557806375f12b211461076d575f5ffd5b80635c975abb146106795780635ed2e5661461068b5780636845217c146107055780636d142a581461072c575f5ffd5b80634cf639fb1161029b5780634cf639fb146106385780634da87d5a1461064b5780634e71d92d1461065e578063570ca73514610666575f5ffd5b806341cd78f3146105aa57806342247a78146105b257806347d65d5b146105c5575f5ffd5b80632c9c14fe1161032b57806338d52e0f1161030657806338d52e0f146105315780633f4ba83a1461057057806340288ef814610578578063402914f51461058b575f5ffd5b80632c9c14fe146104b8578063382630c4146104e5578063388a3cf5146104f8575f5ffd5b80631990520f116103665780631990520f146103dd5780632190ca49146104715780632757e3731461049257806327f2cd2d146104a5575f5ffd5b80631011cc6b1461038c5780631300e32b146103a157806317c30fea146103b4575b5f5ffd5b61039f61039a366004614097565b610a9b565b005b61039f6103af3660046140d7565b610b3d565b6103c76103c236600461413f565b610c3b565b6040516103d4919061417d565b60405180910390f35b6104366103eb3660046140d7565b600460209081525f92835260408084209091529082529020546001600160601b03811690600160601b8104600c0b90600160c81b810464ffffffffff1690600160f01b900460ff1684565b604080516001600160601b039095168552600c9390930b602085015264ffffffffff90911691830191909152151560608201526080016103d4565b61048461047f3660046141c1565b610cf5565b6040516103d4929190614209565b61039f6104a03660046142ed565b610d10565b61039f6104b33660046142ed565b610ef6565b6104d76104c6366004614306565b60086020525f908152604090205481565b6040519081526020016103d4565b61039f6104f3366004614097565b610f36565b61052161050636600461431f565b5f90815260066020526040902054600160f81b900460ff1690565b60405190151581526020016103d4565b6105587f000000000000000000000000000000000000000000000000000000000000000081565b6040516001600160a01b0390911681526020016103d4565b61039f610fca565b61039f610586366004614336565b610fdc565b6104d7610599366004614306565b60076020525f908152604090205481565b6104d76110e3565b6104846105c0366004614369565b6111a1565b6106276105d33660046142ed565b60056020525f9081526040902080546001909101546001600160a01b03821691600160a01b810464ffffffffff1691600160c81b90910460ff1690608081901b90600160801b90046001600160601b031685565b6040516103d4959493929190614399565b61039f6106463660046143ec565b6111d4565b61039f61065936600461442d565b611208565b61039f611228565b601354610558906001600160a01b031681565b601054600160a01b900460ff16610521565b6106f36106993660046142ed565b60036020525f9081526040902080546001909101546001600160801b0380831692600160801b90819004821692918216919081046001600160401b031690600160c01b810464ffffffffff1690600160e81b900460ff1686565b6040516103d49695949392919061445f565b6104d77f000000000000000000000000000000000000000000000000000000000000000081565b61039f61073a36600461442d565b611301565b61039f61074d3660046140d7565b611357565b61039f610760366004614336565b6113a7565b61039f61143b565b60135461052190600160a01b900460ff1681565b61039f611454565b600954600a54600b54604080519384526020840192909252908201526060016103d4565b61039f61149a565b6107bd6114aa565b6040516103d497969594939291906144e1565b600f546001600160a01b0316610558565b6001546001600160801b03166104d7565b61080561080036600461413f565b6114ec565b6040516103d49190614577565b61039f610820366004614306565b6115d2565b61039f6108333660046143ec565b6115e3565b61039f6108463660046142ed565b611604565b6104d762278d0081565b5f54600154600254610887926001600160801b0380821693600160801b92839004821693818316939091048216911685565b604080516001600160801b03968716815294861660208601529285169284019290925283166060830152909116608082015260a0016103d4565b6108d46108cf3660046141c1565b6116f5565b6040516103d49291906145da565b6109226108f036600461431f565b60066020525f9081526040902054608081901b90600160801b81046001600160781b031690600160f81b900460ff1683565b604080516001600160801b031990941684526001600160781b0390921660208401521515908201526060016103d4565b6104d76118a4565b61096d61096836600461467c565b6118db565b6040516103d492919061470c565b61039f61098936600461442d565b611b08565b61039f61099c36600461476c565b611b64565b6104d77f000000000000000000000000000000000000000000000000000000000000000081565b6010546001600160a01b0316610558565b6104d77f000000000000000000000000000000000000000000000000000000000000000081565b61039f610a0e3660046147f9565b611c32565b61039f610a21366004614894565b611e4a565b61039f610a34366004614924565b611f17565b610a4c610a473660046141c1565b6124f6565b6040516103d49291906149e9565b61039f610a68366004614306565b61274c565b61039f610a7b366004614097565b6127bd565b6104d76201518081565b6104d7610e1081565b6104d7600281565b6001600160801b031981165f908152600560205260409020600101548290608081901b90600160801b90046001600160601b0316610ad7612850565b610ae2838383612883565b6001600160801b031984165f908152600560205260409020610b058160026129a7565b60018101548154610b3591608081901b916001600160a01b031690600160801b90046001600160601b0316612a66565b505050505050565b6001600160801b031982165f9081526004602090815260408083206001600160a01b0385168452909152902054601354600160c81b90910464ffffffffff1690600160a01b900460ff1615610ba557604051631a0b8f8f60e31b815260040160405180910390fd5b805f03610bc4576040516294861760e21b815260040160405180910390fd5b804211610be45760405163085de62560e01b815260040160405180910390fd5b6013805460ff60a01b1916600160a01b1790556040516001600160a01b038316906001600160801b03198516907ff2b6e2c0da3168a2516735bd1a4f03353f3813a8cb8788c8767dc760091b0d4e905f90a3505050565b6060816001600160401b03811115610c5557610c55614a41565b604051908082528060200260200182016040528015610c7e578160200160208202803683370190505b5090505f5b82811015610cee5760065f858584818110610ca057610ca0614a55565b9050602002013581526020019081526020015f205f01601f9054906101000a900460ff16828281518110610cd657610cd6614a55565b91151560209283029190910190910152600101610c83565b5092915050565b606080610d0460098585612be2565b915091505b9250929050565b6001600160801b031981165f9081526004602090815260408083203384529091529020601354600160a01b900460ff1615610d5e57604051631a0b8f8f60e31b815260040160405180910390fd5b80546001600160601b0316610d86576040516318b45e4160e11b815260040160405180910390fd5b8054600160c81b900464ffffffffff1615610db457604051632981f6c160e11b815260040160405180910390fd5b610de6610de17f000000000000000000000000000000000000000000000000000000000000000042614a7d565b612e19565b815464ffffffffff60c81b1916600160c81b64ffffffffff92831681029190911783556040805180820182526001600160801b0319868116808352336020808501828152600b80546001810182555f9190915295517f0175b7a638427703f0dbe7bb9bbf987a2551717b34e79f33b5b1008d1fa01db96002909702968701805490961660809190911c1790945592517f0175b7a638427703f0dbe7bb9bbf987a2551717b34e79f33b5b1008d1fa01dba90940180546001600160a01b0319166001600160a01b0390951694909417909355865493519490930490941683529290917f425d1b5244fd87624dd9b81352e2d9dcaeb891951c5ee9420823ce8a02807d07910160405180910390a35050565b610eff81612e4e565b6001600160801b031981165f90815260036020526040902054610f33908290600160801b90046001600160801b0316612e99565b50565b6001600160801b031981165f908152600560205260409020600101548290608081901b90600160801b90046001600160601b0316610f72612850565b610f7d838383612883565b6001600160801b031984165f908152600560205260409020610fa08160036129a7565b80546001820154610b35916001600160a01b031690600160801b90046001600160601b0316612eba565b610fd2612f7c565b610fda612fa9565b565b610fe4612ffe565b825f82610fef612850565b610ffa838383612883565b836110036118a4565b61100d9190614a7d565b6040516370a0823160e01b81523060048201527f00000000000000000000000000000000000000000000000000000000000000006001600160a01b0316906370a0823190602401602060405180830381865afa15801561106f573d5f5f3e3d5ffd5b505050506040513d601f19601f820116820180604052508101906110939190614a90565b10156110b25760405163c0ef17d360e01b815260040160405180910390fd5b6110bb84613019565b6110c58585612eba565b5050506110de60015f516020614c585f395f51905f5255565b505050565b600e545f9081907f0000000000000000000000000000000000000000000000000000000000000000907f00000000000000000000000000000000000000000000000000000000000000009061114690600160601b900464ffffffffff1642614aa7565b6111509190614aba565b61115a9190614ad1565b600e549091506001600160601b0316818103908111150261119b907f0000000000000000000000000000000000000000000000000000000000000000614aa7565b91505090565b6001600160a01b0383165f908152600c6020526040902060609081906111c8908585612be2565b91509150935093915050565b8383826111df612850565b6111ea838383612883565b6111f58686866130d6565b6111ff8585613170565b50505050505050565b828282611213612850565b61121e838383612883565b610b358585612e99565b335f908152600760205260408082205490516370a0823160e01b81523060048201526112c791906001600160a01b037f000000000000000000000000000000000000000000000000000000000000000016906370a0823190602401602060405180830381865afa15801561129e573d5f5f3e3d5ffd5b505050506040513d601f19601f820116820180604052508101906112c29190614a90565b6131e7565b90506112d333826131f9565b335f90815260086020526040812080548392906112f1908490614a7d565b90915550610f3390503382613170565b82828261130c612850565b611317838383612883565b604080516001600160801b031987166020820152908101859052606001604051602081830303815290604052805190602001205f81905d50505050505050565b61136082612e4e565b6001600160801b031982165f9081526004602090815260408083206001600160a01b03851684529091529020546113a390839083906001600160601b0316613288565b5050565b6113af61329d565b6113ba835f83612883565b6001600160a01b0382165f908152600860205260408120546113dd9083906131e7565b6001600160a01b0384165f90815260086020526040812080549293508392909190611409908490614aa7565b9091555061142290508361141d8385614aa7565b6131f9565b611435836114308385614aa7565b613170565b50505050565b60405163d92e233d60e01b815260040160405180910390fd5b60105433906001600160a01b031681146114915760405163118cdaa760e01b81526001600160a01b03821660048201526024015b60405180910390fd5b610f33816132d0565b6114a2612f7c565b610fda6132e9565b5f6060805f5f5f60606114bb61332c565b6114c3613357565b604080515f80825260208201909252600f60f81b9b939a50919850469750309650945092509050565b604080515f815260208101909152606090826001600160401b0381111561151557611515614a41565b60405190808252806020026020018201604052801561154857816020015b60608152602001906001900390816115335790505b5091505f5b838110156115c9576115a43086868481811061156b5761156b614a55565b905060200281019061157d9190614af0565b8560405160200161159093929190614b32565b604051602081830303815290604052613382565b8382815181106115b6576115b6614a55565b602090810291909101015260010161154d565b50505b92915050565b6115da612f7c565b610f338161341b565b8383826115ee612850565b6115f9838383612883565b6111ff868686613288565b6001600160801b031981165f90815260056020526040902080546001600160a01b0316331461164657604051631435e35760e01b815260040160405180910390fd5b601354600160a01b900460ff16806116795750805461167690610e1090600160a01b900464ffffffffff16614a7d565b42115b6116965760405163085de62560e01b815260040160405180910390fd5b6116a18160046129a7565b6040516001600160801b03198316907f194a2ca360bf250360dbc813d4a31641aa4b35c5cd794effa84cd3c95da54b36905f90a260018101546113a3903390600160801b90046001600160601b0316613170565b6060805f611709600a80549050868661348b565b9050806001600160401b0381111561172357611723614a41565b60405190808252806020026020018201604052801561174c578160200160208202803683370190505b509250806001600160401b0381111561176757611767614a41565b6040519080825280602002602001820160405280156117b057816020015b604080516060810182525f80825260208083018290529282015282525f199092019101816117855790505b5091505f5b8181101561189b57600a6117c98288614a7d565b815481106117d9576117d9614a55565b905f5260205f2001548482815181106117f4576117f4614a55565b60200260200101818152505060065f85838151811061181557611815614a55565b60209081029190910181015182528181019290925260409081015f2081516060810183529054608081901b6001600160801b0319168252600160801b81046001600160781b031693820193909352600160f81b90920460ff16151590820152835184908390811061188857611888614a55565b60209081029190910101526001016117b5565b50509250929050565b6002545f805490916001600160801b03908116916118cc91600160801b820481169116614a7d565b6118d69190614a7d565b905090565b6001600160801b031983165f908152600d6020526040812054606091829161190490868661348b565b9050806001600160401b0381111561191e5761191e614a41565b604051908082528060200260200182016040528015611947578160200160208202803683370190505b509250806001600160401b0381111561196257611962614a41565b6040519080825280602002602001820160405280156119b257816020015b604080516080810182525f8082526020808301829052928201819052606082015282525f199092019101816119805790505b5091505f5b81811015611afe576001600160801b031987165f908152600d602052604090206119e18288614a7d565b815481106119f1576119f1614a55565b905f5260205f20015f9054906101000a90046001600160a01b0316848281518110611a1e57611a1e614a55565b6001600160a01b039092166020928302919091018201526001600160801b031988165f9081526004909152604081208551909190869084908110611a6457611a64614a55565b6020908102919091018101516001600160a01b031682528181019290925260409081015f20815160808101835290546001600160601b0381168252600160601b8104600c0b93820193909352600160c81b830464ffffffffff1691810191909152600160f01b90910460ff16151560608201528351849083908110611aeb57611aeb614a55565b60209081029190910101526001016119b7565b5050935093915050565b828282611b13612850565b611b1e838383612883565b6001600160801b031985165f9081526003602052604090206001810154611b599190611b549087906001600160801b0316614a7d565b6134a5565b610b35856002613555565b611b6c612850565b7f00000000000000000000000000000000000000000000000000000000000000006001600160a01b0316816001600160a01b031614611bbe57604051635079ff7560e11b815260040160405180910390fd5b5f611bcc87878787876135d2565b604080516001600160801b03198a166020820152908101829052909150606001604051602081830303815290604052805190602001205f5c14611c2257604051631f01c56d60e21b815260040160405180910390fd5b5f80805d506111ff876002613555565b611c3a612850565b828114611c5a57604051631083f70960e01b815260040160405180910390fd5b6001600160801b031986165f90815260036020526040902060018101546001600160401b03600160801b909104811690871611611c975750610b35565b600181015463ffffffff90611cbc90600160801b90046001600160401b031688614b55565b6001600160401b03161115611ce45760405163b986d7fb60e01b815260040160405180910390fd5b60018101805467ffffffffffffffff60801b1916600160801b6001600160401b03891602179055611d1442612e19565b8160010160186101000a81548164ffffffffff021916908364ffffffffff1602179055505f5f5f5b86811015611dc8575f611d9c8b8a8a85818110611d5b57611d5b614a55565b9050602002016020810190611d709190614306565b898986818110611d8257611d82614a55565b9050602002016020810190611d979190614b74565b61367e565b9050611da78161377a565b611db19085614a7d565b9350611dbd8184614b94565b925050600101611d3c565b50611dd38382613796565b611ddc8161377a565b611de69083614a7d565b9150611df182613019565b604080516001600160401b038a168152602081018490526001600160801b03198b16917fe426a3779179218012e75094157e61f9b810467d3fc67fd26a58f90ad6fc0c3a910160405180910390a2505050505050505050565b868686611e55612850565b611e60838383612883565b6001600160801b031989165f90815260036020526040902060018101546001600160801b0316891115611ea657604051631f01c56d60e21b815260040160405180910390fd5b6001810154611ec5908290611b54908c906001600160801b0316614aa7565b5f611ed38b8a8a8a8a6135d2565b905089811115611ef657604051631f01c56d60e21b815260040160405180910390fd5b611f098b611f04838d614aa7565b612e99565b505050505050505050505050565b611f1f613868565b611f27612ffe565b601354600160a01b900460ff1615611f5257604051631a0b8f8f60e31b815260040160405180910390fd5b604080517fa9fd7404268868d30d35f79fa980c81156385d36d68598d3f169d806e35ddc006020808301919091526001600160801b031989811683850152881660608301523360808301526001600160601b03871660a083015264ffffffffff861660c0808401919091528351808403909101815260e090920190925280519101206013546001600160a01b0316612027611fec83613893565b85858080601f0160208091040260200160405190810160405280939291908181526020018383808284375f920191909152506138bf92505050565b6001600160a01b03161461204e5760405163779a6f4160e01b815260040160405180910390fd5b8364ffffffffff16421115612076576040516352928d0360e01b815260040160405180910390fd5b5f6001600160801b031988165f90815260056020526040902054600160c81b900460ff1660048111156120ab576120ab6141e1565b146120c957604051630d70a0e360e41b815260040160405180910390fd5b6040516370a0823160e01b81523060048201525f907f00000000000000000000000000000000000000000000000000000000000000006001600160a01b0316906370a0823190602401602060405180830381865afa15801561212d573d5f5f3e3d5ffd5b505050506040513d601f19601f820116820180604052508101906121519190614a90565b905061215b6118a4565b81101561217b576040516344359c6d60e01b815260040160405180910390fd5b5f612196610de164ffffffffff88166112c2610e1042614a7d565b6040805160a08101825233815264ffffffffff831660208201529192508101600181526001600160801b0319808b166020808401919091526001600160601b038b16604093840152908c165f90815260058252829020835181549285015164ffffffffff16600160a01b026001600160c81b03199093166001600160a01b039091161791909117808255918301519091829060ff60c81b1916600160c81b836004811115612246576122466141e1565b0217905550606082015160019190910180546080938401519290931c6001600160e01b031990931692909217600160801b6001600160601b03928316021790915560028054918916915f906122a59084906001600160801b0316614bb3565b92506101000a8154816001600160801b0302191690836001600160801b03160217905550600989908060018154018082558091505060019003905f5260205f2090600291828204019190066010029091909190916101000a8154816001600160801b03021916908360801c0217905550600c5f336001600160a01b03166001600160a01b031681526020019081526020015f2089908060018154018082558091505060019003905f5260205f2090600291828204019190066010029091909190916101000a8154816001600160801b03021916908360801c0217905550336001600160a01b0316886001600160801b0319168a6001600160801b0319167fe4d6c8392267d6085783f0f93bd2b3614724762ff76300fad37fabddbf3a135c8a6040516123e091906001600160601b0391909116815260200190565b60405180910390a46124266001600160a01b037f00000000000000000000000000000000000000000000000000000000000000001633306001600160601b038b166138e7565b6124396001600160601b03881683614a7d565b6040516370a0823160e01b81523060048201527f00000000000000000000000000000000000000000000000000000000000000006001600160a01b0316906370a0823190602401602060405180830381865afa15801561249b573d5f5f3e3d5ffd5b505050506040513d601f19601f820116820180604052508101906124bf9190614a90565b146124dd57604051631dc418c360e31b815260040160405180910390fd5b505050610b3560015f516020614c585f395f51905f5255565b6060805f61250a600b80549050868661348b565b9050806001600160401b0381111561252457612524614a41565b60405190808252806020026020018201604052801561256857816020015b604080518082019091525f80825260208201528152602001906001900390816125425790505b509250806001600160401b0381111561258357612583614a41565b6040519080825280602002602001820160405280156125d357816020015b604080516080810182525f8082526020808301829052928201819052606082015282525f199092019101816125a15790505b5091505f5b8181101561189b57600b6125ec8288614a7d565b815481106125fc576125fc614a55565b5f9182526020918290206040805180820190915260029290920201805460801b6001600160801b0319168252600101546001600160a01b031691810191909152845185908390811061265057612650614a55565b602002602001018190525060045f85838151811061267057612670614a55565b60200260200101515f01516001600160801b0319166001600160801b03191681526020019081526020015f205f8583815181106126af576126af614a55565b6020908102919091018101518101516001600160a01b031682528181019290925260409081015f20815160808101835290546001600160601b0381168252600160601b8104600c0b93820193909352600160c81b830464ffffffffff1691810191909152600160f01b90910460ff1615156060820152835184908390811061273957612739614a55565b60209081029190910101526001016125d8565b612754612f7c565b601080546001600160a01b0383166001600160a01b03199091168117909155612785600f546001600160a01b031690565b6001600160a01b03167f38d16b8cac22d99fc7c124b9cd0de2d3fa1faef420bfe791d8c362d765e2270060405160405180910390a350565b81815f6127c8612850565b6127d3838383612883565b6001600160801b031984165f90815260036020526040902080546001600160801b03818116600160801b909204161461281f576040516332e7879360e01b815260040160405180910390fd5b5f6001820154600160e81b900460ff166002811115612840576128406141e1565b03610b3557610b35856001613555565b61285861329d565b601354600160a01b900460ff1615610fda57604051631a0b8f8f60e31b815260040160405180910390fd5b5f83815260066020526040902054600160f81b900460ff16156128b957604051630bdb902160e41b815260040160405180910390fd5b6040518060600160405280836001600160801b03191681526020016128dd8361391d565b6001600160781b039081168252600160209283018190525f8781526006845260408082208651815496880151978301511515600160f81b026001600160f81b0398909616600160801b026001600160f81b031990971660809190911c17959095179590951692909217909255600a8054928301815581527fc65a7bb8d6351c1cf70c95a316cc6a92839c986682d98bc35f958f4883f9d2a8909101859055905184917f18d3154e7ba84c63069fb198676788f205bca88896d2b08c6f17c821e606371891a2505050565b60018254600160c81b900460ff1660048111156129c6576129c66141e1565b146129e45760405163034e4a7160e41b815260040160405180910390fd5b81548190839060ff60c81b1916600160c81b836004811115612a0857612a086141e1565b0217905550600182015460028054600160801b9092046001600160601b0316915f90612a3e9084906001600160801b0316614bd2565b92506101000a8154816001600160801b0302191690836001600160801b031602179055505050565b6001600160801b031983165f9081526004602090815260408083206001600160a01b038616845290915290208054600160f01b900460ff16612af757805460ff60f01b1916600160f01b1781556001600160801b031984165f908152600d602090815260408220805460018101825590835291200180546001600160a01b0385166001600160a01b03199091161790555b8054829082905f90612b139084906001600160601b0316614bf1565b82546101009290920a6001600160601b038181021990931691831602179091556001600160801b031986165f9081526003602052604081208054928616935091612b679084906001600160801b0316614bb3565b92506101000a8154816001600160801b0302191690836001600160801b03160217905550816001600160601b03165f5f015f8282829054906101000a90046001600160801b0316612bb89190614bb3565b92506101000a8154816001600160801b0302191690836001600160801b0316021790555050505050565b6060805f612bf58680549050868661348b565b9050806001600160401b03811115612c0f57612c0f614a41565b604051908082528060200260200182016040528015612c38578160200160208202803683370190505b509250806001600160401b03811115612c5357612c53614a41565b604051908082528060200260200182016040528015612caa57816020015b6040805160a0810182525f808252602080830182905292820181905260608201819052608082015282525f19909201910181612c715790505b5091505f5b81811015611afe5786612cc28288614a7d565b81548110612cd257612cd2614a55565b905f5260205f2090600291828204019190066010029054906101000a900460801b848281518110612d0557612d05614a55565b60200260200101906001600160801b03191690816001600160801b0319168152505060055f858381518110612d3c57612d3c614a55565b6020908102919091018101516001600160801b03191682528181019290925260409081015f20815160a08101835281546001600160a01b0381168252600160a01b810464ffffffffff1694820194909452929091830190600160c81b900460ff166004811115612dae57612dae6141e1565b6004811115612dbf57612dbf6141e1565b815260019190910154608081901b6001600160801b0319166020830152600160801b90046001600160601b03166040909101528351849083908110612e0657612e06614a55565b6020908102919091010152600101612caf565b5f64ffffffffff821115612e4a576040516306dfcc6560e41b81526028600482015260248101839052604401611488565b5090565b601354600160a01b900460ff16612e7857604051633830ee6760e21b815260040160405180910390fd5b6001600160801b031981165f908152600360205260408120610f33916134a5565b612ea38282613950565b6113a3612eb8600f546001600160a01b031690565b825b6001600160a01b0382165f9081526007602052604081208054839290612ee1908490614a7d565b90915550612ef09050816139bf565b5f8054601090612f11908490600160801b90046001600160801b0316614bb3565b92506101000a8154816001600160801b0302191690836001600160801b03160217905550816001600160a01b03167f9c9e0cdb1670e88302408e5b941dc636f63a3293204694bb68910fcf3d9305f382604051612f7091815260200190565b60405180910390a25050565b600f546001600160a01b03163314610fda5760405163118cdaa760e01b8152336004820152602401611488565b612fb16139f2565b6010805460ff60a01b191690557f5db9ee0a495bf2e6ff9c91a7834c1ba4fdd244a5e8aa4e537bd38aeae4b073aa335b6040516001600160a01b03909116815260200160405180910390a1565b613006613a1c565b60025f516020614c585f395f51905f5255565b5f6130226110e3565b9050808211156130455760405163b92612ed60e01b815260040160405180910390fd5b61308282613073837f0000000000000000000000000000000000000000000000000000000000000000614aa7565b61307d9190614a7d565b613a4b565b600e80546bffffffffffffffffffffffff19166001600160601b03929092169190911790556130b042612e19565b600e600c6101000a81548164ffffffffff021916908364ffffffffff1602179055505050565b6001600160801b031983165f9081526004602090815260408083206001600160a01b0386168452909152902080546001600160601b031682111561312d57604051633f77fcdb60e11b815260040160405180910390fd5b805461314e9082906131499085906001600160601b0316614aa7565b613a7e565b6001600160801b031984165f9081526003602052604090206114359083613ac1565b613178612ffe565b8015806131b457506131b46001600160a01b037f0000000000000000000000000000000000000000000000000000000000000000168383613b70565b6131d157604051631edea2ad60e21b815260040160405180910390fd5b6113a360015f516020614c585f395f51905f5255565b5f8282188284100282185b9392505050565b6001600160a01b0382165f9081526007602052604090205481111561323157604051633f77fcdb60e11b815260040160405180910390fd5b6001600160a01b0382165f9081526007602052604081208054839290613258908490614aa7565b909155506132679050816139bf565b5f8054601090612a3e908490600160801b90046001600160801b0316614bd2565b6132938383836130d6565b6110de8282612eba565b6013546001600160a01b031633146132c857604051631f0853c160e21b815260040160405180910390fd5b610fda613868565b601080546001600160a01b0319169055610f3381613b7d565b6132f1613868565b6010805460ff60a01b1916600160a01b1790557f62e78cea01bee320cd4e420270b5ea74000d11b0c9f74754ebdbfc544b05a258612fe13390565b60606118d67f0000000000000000000000000000000000000000000000000000000000000000613bce565b60606118d67f0000000000000000000000000000000000000000000000000000000000000000613bce565b60605f61338f8484613c0b565b90508080156133b057505f3d11806133b057505f846001600160a01b03163b115b156133c5576133bd613c1e565b9150506115cc565b80156133ef57604051639996b31560e01b81526001600160a01b0385166004820152602401611488565b3d15613402576133fd613c37565b610cee565b60405163d6bda27560e01b815260040160405180910390fd5b6001600160a01b0381166134425760405163d92e233d60e01b815260040160405180910390fd5b601380546001600160a01b0319166001600160a01b0383169081179091556040517f4721129e0e676ed6a92909bb24e853ccdd63ad72280cc2e974e38e480e0e6e54905f90a250565b5f61349d8385038581111502836131e7565b949350505050565b81546001600160801b03168111156134d05760405163379b8ab560e01b815260040160405180910390fd5b6134d9816139bf565b60018084015490546134fe916001600160801b0390811691600160801b900416614bd2565b6135089190614bb3565b600180546001600160801b03928316600160801b02921691909117905561352e816139bf565b60019290920180546001600160801b0319166001600160801b039093169290921790915550565b6001600160801b031982165f908152600360205260409020600101805482919060ff60e81b1916600160e81b836002811115613593576135936141e1565b0217905550816001600160801b0319167fe1c1be4699a0080fc1a90a1c8cef7c7da18ef4778c960f76f5ebba8a814df1a682604051612f709190614c10565b5f8382146135f357604051631083f70960e01b815260040160405180910390fd5b5f5b84811015613674576136468787878481811061361357613613614a55565b90506020020160208101906136289190614306565b86868581811061363a5761363a614a55565b90506020020135613288565b83838281811061365857613658614a55565b905060200201358261366a9190614a7d565b91506001016135f5565b5095945050505050565b6001600160801b031983165f9081526004602090815260408083206001600160a01b038616845290915281208054600160f01b900460ff166136d3576040516306720c4160e51b815260040160405180910390fd5b80546136ee90600160601b9004600c90810b9085900b614b94565b81549092505f908390613709906001600160601b0316613c42565b6137139190614c1e565b90505f81121561373657604051633f77fcdb60e11b815260040160405180910390fd5b81546cffffffffffffffffffffffffff60601b1916600160601b6cffffffffffffffffffffffffff8616021782556137718261314983613c6e565b50509392505050565b5f5f8212613788575f6115cc565b60ff82901d808301186115cc565b81545f9082906137b590600160801b90046001600160801b0316613c42565b6137bf9190614c1e565b90505f8112156137e257604051633f77fcdb60e11b815260040160405180910390fd5b6137f36137ee82613c6e565b6139bf565b8354600154613815916001600160801b03600160801b90910481169116614bd2565b61381f9190614bb3565b600180546001600160801b0319166001600160801b039290921691909117905561384b6137ee82613c6e565b83546001600160801b03918216600160801b029116179092555050565b601054600160a01b900460ff1615610fda5760405163d93c066560e01b815260040160405180910390fd5b5f6115cc61389f613c93565b8360405161190160f01b8152600281019290925260228201526042902090565b5f5f5f5f6138cd8686613dbc565b9250925092506138dd8282613e05565b5090949350505050565b6138f5848484846001613ebd565b61143557604051635274afe760e01b81526001600160a01b0385166004820152602401611488565b5f6001600160781b03821115612e4a576040516306dfcc6560e41b81526078600482015260248101839052604401611488565b6001600160801b031982165f9081526003602052604090208054600160801b90046001600160801b031682111561399a57604051633f77fcdb60e11b815260040160405180910390fd5b6139b5816139a784613c42565b6139b090614c3d565b613796565b6110de8183613ac1565b5f6001600160801b03821115612e4a576040516306dfcc6560e41b81526080600482015260248101839052604401611488565b601054600160a01b900460ff16610fda57604051638dfc202b60e01b815260040160405180910390fd5b5f516020614c585f395f51905f5254600203610fda57604051633ee5aeb560e01b815260040160405180910390fd5b5f6001600160601b03821115612e4a576040516306dfcc6560e41b81526060600482015260248101839052604401611488565b613a8781613a4b565b82546bffffffffffffffffffffffff19166001600160601b03919091161782555f8190036113a35750805464ffffffffff60c81b19169055565b60018201548254613ade916001600160801b039081169116614bd2565b6001600160801b0316811115613b075760405163379b8ab560e01b815260040160405180910390fd5b613b10816139bf565b825483905f90613b2a9084906001600160801b0316614bd2565b92506101000a8154816001600160801b0302191690836001600160801b03160217905550613b57816139bf565b5f80548190612a3e9084906001600160801b0316614bd2565b5f61349d8484845f613f2a565b600f80546001600160a01b038381166001600160a01b0319831681179093556040519116919082907f8be0079c531659141344cd1fd0a4f28419497f9722a3daafe3b4186f6b6457e0905f90a35050565b60605f613bda83613f8c565b6040805160208082528183019092529192505f91906020820181803683375050509182525060208101929092525090565b5f5f5f835160208501865af49392505050565b6040513d81523d5f602083013e3d602001810160405290565b6040513d5f823e3d81fd5b5f6001600160ff1b03821115612e4a5760405163123baf0360e11b815260048101839052602401611488565b5f5f821215612e4a57604051635467221960e11b815260048101839052602401611488565b5f306001600160a01b037f000000000000000000000000000000000000000000000000000000000000000016148015613ceb57507f000000000000000000000000000000000000000000000000000000000000000046145b15613d1557507f000000000000000000000000000000000000000000000000000000000000000090565b6118d6604080517f8b73c3c69bb8fe3d512ecc4cf759cc79239f7b179b0ffacaa9a75d522b39400f60208201527f0000000000000000000000000000000000000000000000000000000000000000918101919091527f000000000000000000000000000000000000000000000000000000000000000060608201524660808201523060a08201525f9060c00160405160208183030381529060405280519060200120905090565b5f5f5f8351604103613df3576020840151604085015160608601515f1a613de588828585613fb3565b955095509550505050613dfe565b505081515f91506002905b9250925092565b5f826003811115613e1857613e186141e1565b03613e21575050565b6001826003811115613e3557613e356141e1565b03613e535760405163f645eedf60e01b815260040160405180910390fd5b6002826003811115613e6757613e676141e1565b03613e885760405163fce698f760e01b815260048101829052602401611488565b6003826003811115613e9c57613e9c6141e1565b036113a3576040516335e2f38360e21b815260048101829052602401611488565b6040516323b872dd60e01b5f8181526001600160a01b038781166004528616602452604485905291602083606481808c5af1925060015f51148316613f19578383151615613f0d573d5f823e3d81fd5b5f883b113d1516831692505b604052505f60605295945050505050565b60405163a9059cbb60e01b5f8181526001600160a01b038616600452602485905291602083604481808b5af1925060015f51148316613f80578383151615613f74573d5f823e3d81fd5b5f873b113d1516831692505b60405250949350505050565b5f60ff8216601f8111156115cc57604051632cd44ac360e21b815260040160405180910390fd5b5f80807f7fffffffffffffffffffffffffffffff5d576e7357a4501ddfe92f46681b20a0841115613fec57505f91506003905082614071565b604080515f808252602082018084528a905260ff891692820192909252606081018790526080810186905260019060a0016020604051602081039080840390855afa15801561403d573d5f5f3e3d5ffd5b5050604051601f1901519150506001600160a01b03811661406857505f925060019150829050614071565b92505f91508190505b9450945094915050565b80356001600160801b031981168114614092575f5ffd5b919050565b5f5f604083850312156140a8575f5ffd5b823591506140b86020840161407b565b90509250929050565b80356001600160a01b0381168114614092575f5ffd5b5f5f604083850312156140e8575f5ffd5b6140f18361407b565b91506140b8602084016140c1565b5f5f83601f84011261410f575f5ffd5b5081356001600160401b03811115614125575f5ffd5b6020830191508360208260051b8501011115610d09575f5ffd5b5f5f60208385031215614150575f5ffd5b82356001600160401b03811115614165575f5ffd5b614171858286016140ff565b90969095509350505050565b602080825282518282018190525f918401906040840190835b818110156141b65783511515835260209384019390920191600101614196565b509095945050505050565b5f5f604083850312156141d2575f5ffd5b50508035926020909101359150565b634e487b7160e01b5f52602160045260245ffd5b60058110614205576142056141e1565b9052565b604080825283519082018190525f9060208501906060840190835b8181101561424c5783516001600160801b031916835260209384019390920191600101614224565b5050838103602080860191909152855180835291810192508501905f5b818110156142e157825180516001600160a01b0316855260208082015164ffffffffff1690860152604080820151906142a4908701826141f5565b506060818101516001600160801b031916908601526080908101516001600160601b03169085015260a09093019260209290920191600101614269565b50919695505050505050565b5f602082840312156142fd575f5ffd5b6131f28261407b565b5f60208284031215614316575f5ffd5b6131f2826140c1565b5f6020828403121561432f575f5ffd5b5035919050565b5f5f5f60608486031215614348575f5ffd5b83359250614358602085016140c1565b929592945050506040919091013590565b5f5f5f6060848603121561437b575f5ffd5b614384846140c1565b95602085013595506040909401359392505050565b6001600160a01b038616815264ffffffffff8516602082015260a081016143c360408301866141f5565b6001600160801b0319841660608301526001600160601b03831660808301529695505050505050565b5f5f5f5f608085870312156143ff575f5ffd5b8435935061440f6020860161407b565b925061441d604086016140c1565b9396929550929360600135925050565b5f5f5f6060848603121561443f575f5ffd5b833592506143586020850161407b565b60038110614205576142056141e1565b6001600160801b0387811682528681166020830152851660408201526001600160401b038416606082015264ffffffffff8316608082015260c081016144a860a083018461444f565b979650505050505050565b5f81518084528060208401602086015e5f602082860101526020601f19601f83011685010191505092915050565b60ff60f81b8816815260e060208201525f6144ff60e08301896144b3565b828103604084015261451181896144b3565b606084018890526001600160a01b038716608085015260a0840186905283810360c0850152845180825260208087019350909101905f5b81811015614566578351835260209384019390920191600101614548565b50909b9a5050505050505050505050565b5f602082016020835280845180835260408501915060408160051b8601019250602086015f5b828110156145ce57603f198786030184526145b98583516144b3565b9450602093840193919091019060010161459d565b50929695505050505050565b604080825283519082018190525f9060208501906060840190835b818110156146135783518352602093840193909201916001016145f5565b5050838103602080860191909152855180835291810192508501905f5b818110156142e157825180516001600160801b03191685526020808201516001600160781b03168187015260409182015115159186019190915260609094019390920191600101614630565b5f5f5f6060848603121561468e575f5ffd5b6143848461407b565b5f8151808452602084019350602083015f5b828110156147025781516001600160601b0381511687526020810151600c0b602088015264ffffffffff6040820151166040880152606081015115156060880152506080860195506020820191506001810190506146a9565b5093949350505050565b604080825283519082018190525f9060208501906060840190835b8181101561474e5783516001600160a01b0316835260209384019390920191600101614727565b505083810360208501526147628186614697565b9695505050505050565b5f5f5f5f5f5f60808789031215614781575f5ffd5b61478a8761407b565b955060208701356001600160401b038111156147a4575f5ffd5b6147b089828a016140ff565b90965094505060408701356001600160401b038111156147ce575f5ffd5b6147da89828a016140ff565b90945092506147ed9050606088016140c1565b90509295509295509295565b5f5f5f5f5f5f6080878903121561480e575f5ffd5b6148178761407b565b955060208701356001600160401b0381168114614832575f5ffd5b945060408701356001600160401b0381111561484c575f5ffd5b61485889828a016140ff565b90955093505060608701356001600160401b03811115614876575f5ffd5b61488289828a016140ff565b979a9699509497509295939492505050565b5f5f5f5f5f5f5f60a0888a0312156148aa575f5ffd5b873596506148ba6020890161407b565b95506040880135945060608801356001600160401b038111156148db575f5ffd5b6148e78a828b016140ff565b90955093505060808801356001600160401b03811115614905575f5ffd5b6149118a828b016140ff565b989b979a50959850939692959293505050565b5f5f5f5f5f5f60a08789031215614939575f5ffd5b6149428761407b565b95506149506020880161407b565b945060408701356001600160601b038116811461496b575f5ffd5b9350606087013564ffffffffff81168114614984575f5ffd5b925060808701356001600160401b0381111561499e575f5ffd5b8701601f810189136149ae575f5ffd5b80356001600160401b038111156149c3575f5ffd5b8960208284010111156149d4575f5ffd5b60208201935080925050509295509295509295565b604080825283519082018190525f9060208501906060840190835b8181101561474e57835180516001600160801b03191684526020908101516001600160a01b03168185015290930192604090920191600101614a04565b634e487b7160e01b5f52604160045260245ffd5b634e487b7160e01b5f52603260045260245ffd5b634e487b7160e01b5f52601160045260245ffd5b808201808211156115cc576115cc614a69565b5f60208284031215614aa0575f5ffd5b5051919050565b818103818111156115cc576115cc614a69565b80820281158282048414176115cc576115cc614a69565b5f82614aeb57634e487b7160e01b5f52601260045260245ffd5b500490565b5f5f8335601e19843603018112614b05575f5ffd5b8301803591506001600160401b03821115614b1e575f5ffd5b602001915036819003821315610d09575f5ffd5b828482375f8382015f815283518060208601835e5f910190815295945050505050565b6001600160401b0382811682821603908111156115cc576115cc614a69565b5f60208284031215614b84575f5ffd5b813580600c0b81146131f2575f5ffd5b8181035f831280158383131683831282161715610cee57610cee614a69565b6001600160801b0381811683821601908111156115cc576115cc614a69565b6001600160801b0382811682821603908111156115cc576115cc614a69565b6001600160601b0381811683821601908111156115cc576115cc614a69565b602081016115cc828461444f565b8082018281125f8312801582168215821617156115c9576115c9614a69565b5f600160ff1b8201614c5157614c51614a69565b505f039056fe9b779b17422d0df92223018b32b4d1fa46e071723d6817e2486d003becc55f00a164736f6c6343000825000a",
}

// Vault is an auto generated Go binding around an Ethereum contract.
type Vault struct {
	abi abi.ABI
}

// NewVault creates a new instance of Vault.
func NewVault() *Vault {
	parsed, err := VaultMetaData.ParseABI()
	if err != nil {
		panic(errors.New("invalid ABI: " + err.Error()))
	}
	return &Vault{abi: *parsed}
}

// Instance creates a wrapper for a deployed contract instance at the given address.
// Use this to create the instance object passed to abigen v2 library functions Call, Transact, etc.
func (c *Vault) Instance(backend bind.ContractBackend, addr common.Address) *bind.BoundContract {
	return bind.NewBoundContract(addr, c.abi, backend, backend, backend)
}

// PackConstructor is the Go binding used to pack the parameters required for
// contract deployment.
//
// Solidity: constructor(address asset_, address owner_, address operator_, uint96 moveLimit_, uint32 movePeriod_, uint32 answerTime_) returns()
func (vault *Vault) PackConstructor(asset_ common.Address, owner_ common.Address, operator_ common.Address, moveLimit_ *big.Int, movePeriod_ uint32, answerTime_ uint32) []byte {
	enc, err := vault.abi.Pack("", asset_, owner_, operator_, moveLimit_, movePeriod_, answerTime_)
	if err != nil {
		panic(err)
	}
	return enc
}

// PackACCEPTTIME is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xfc689471.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function ACCEPT_TIME() view returns(uint256)
func (vault *Vault) PackACCEPTTIME() []byte {
	enc, err := vault.abi.Pack("ACCEPT_TIME")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackACCEPTTIME is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xfc689471.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function ACCEPT_TIME() view returns(uint256)
func (vault *Vault) TryPackACCEPTTIME() ([]byte, error) {
	return vault.abi.Pack("ACCEPT_TIME")
}

// UnpackACCEPTTIME is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xfc689471.
//
// Solidity: function ACCEPT_TIME() view returns(uint256)
func (vault *Vault) UnpackACCEPTTIME(data []byte) (*big.Int, error) {
	out, err := vault.abi.Unpack("ACCEPT_TIME", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackLONGESTANSWERTIME is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xbec3d101.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function LONGEST_ANSWER_TIME() view returns(uint256)
func (vault *Vault) PackLONGESTANSWERTIME() []byte {
	enc, err := vault.abi.Pack("LONGEST_ANSWER_TIME")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackLONGESTANSWERTIME is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xbec3d101.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function LONGEST_ANSWER_TIME() view returns(uint256)
func (vault *Vault) TryPackLONGESTANSWERTIME() ([]byte, error) {
	return vault.abi.Pack("LONGEST_ANSWER_TIME")
}

// UnpackLONGESTANSWERTIME is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xbec3d101.
//
// Solidity: function LONGEST_ANSWER_TIME() view returns(uint256)
func (vault *Vault) UnpackLONGESTANSWERTIME(data []byte) (*big.Int, error) {
	out, err := vault.abi.Unpack("LONGEST_ANSWER_TIME", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackSHORTESTANSWERTIME is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xfbe790c5.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function SHORTEST_ANSWER_TIME() view returns(uint256)
func (vault *Vault) PackSHORTESTANSWERTIME() []byte {
	enc, err := vault.abi.Pack("SHORTEST_ANSWER_TIME")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackSHORTESTANSWERTIME is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xfbe790c5.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function SHORTEST_ANSWER_TIME() view returns(uint256)
func (vault *Vault) TryPackSHORTESTANSWERTIME() ([]byte, error) {
	return vault.abi.Pack("SHORTEST_ANSWER_TIME")
}

// UnpackSHORTESTANSWERTIME is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xfbe790c5.
//
// Solidity: function SHORTEST_ANSWER_TIME() view returns(uint256)
func (vault *Vault) UnpackSHORTESTANSWERTIME(data []byte) (*big.Int, error) {
	out, err := vault.abi.Unpack("SHORTEST_ANSWER_TIME", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackVERSION is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xffa1ad74.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function VERSION() view returns(uint256)
func (vault *Vault) PackVERSION() []byte {
	enc, err := vault.abi.Pack("VERSION")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackVERSION is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xffa1ad74.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function VERSION() view returns(uint256)
func (vault *Vault) TryPackVERSION() ([]byte, error) {
	return vault.abi.Pack("VERSION")
}

// UnpackVERSION is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xffa1ad74.
//
// Solidity: function VERSION() view returns(uint256)
func (vault *Vault) UnpackVERSION(data []byte) (*big.Int, error) {
	out, err := vault.abi.Unpack("VERSION", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackAcceptDeposit is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x1011cc6b.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function acceptDeposit(bytes32 operationId, bytes16 intentId) returns()
func (vault *Vault) PackAcceptDeposit(operationId [32]byte, intentId [16]byte) []byte {
	enc, err := vault.abi.Pack("acceptDeposit", operationId, intentId)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackAcceptDeposit is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x1011cc6b.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function acceptDeposit(bytes32 operationId, bytes16 intentId) returns()
func (vault *Vault) TryPackAcceptDeposit(operationId [32]byte, intentId [16]byte) ([]byte, error) {
	return vault.abi.Pack("acceptDeposit", operationId, intentId)
}

// PackAcceptOwnership is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x79ba5097.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function acceptOwnership() returns()
func (vault *Vault) PackAcceptOwnership() []byte {
	enc, err := vault.abi.Pack("acceptOwnership")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackAcceptOwnership is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x79ba5097.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function acceptOwnership() returns()
func (vault *Vault) TryPackAcceptOwnership() ([]byte, error) {
	return vault.abi.Pack("acceptOwnership")
}

// PackAccounts is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x1990520f.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function accounts(bytes16 tableId, address wallet) view returns(uint96 balance, int104 result, uint40 answerBy, bool opened)
func (vault *Vault) PackAccounts(tableId [16]byte, wallet common.Address) []byte {
	enc, err := vault.abi.Pack("accounts", tableId, wallet)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackAccounts is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x1990520f.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function accounts(bytes16 tableId, address wallet) view returns(uint96 balance, int104 result, uint40 answerBy, bool opened)
func (vault *Vault) TryPackAccounts(tableId [16]byte, wallet common.Address) ([]byte, error) {
	return vault.abi.Pack("accounts", tableId, wallet)
}

// AccountsOutput serves as a container for the return parameters of contract
// method Accounts.
type AccountsOutput struct {
	Balance  *big.Int
	Result   *big.Int
	AnswerBy *big.Int
	Opened   bool
}

// UnpackAccounts is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x1990520f.
//
// Solidity: function accounts(bytes16 tableId, address wallet) view returns(uint96 balance, int104 result, uint40 answerBy, bool opened)
func (vault *Vault) UnpackAccounts(data []byte) (AccountsOutput, error) {
	out, err := vault.abi.Unpack("accounts", data)
	outstruct := new(AccountsOutput)
	if err != nil {
		return *outstruct, err
	}
	outstruct.Balance = abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	outstruct.Result = abi.ConvertType(out[1], new(big.Int)).(*big.Int)
	outstruct.AnswerBy = abi.ConvertType(out[2], new(big.Int)).(*big.Int)
	outstruct.Opened = *abi.ConvertType(out[3], new(bool)).(*bool)
	return *outstruct, nil
}

// PackAccumulatedRake is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa2c5d43f.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function accumulatedRake() view returns(uint256)
func (vault *Vault) PackAccumulatedRake() []byte {
	enc, err := vault.abi.Pack("accumulatedRake")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackAccumulatedRake is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa2c5d43f.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function accumulatedRake() view returns(uint256)
func (vault *Vault) TryPackAccumulatedRake() ([]byte, error) {
	return vault.abi.Pack("accumulatedRake")
}

// UnpackAccumulatedRake is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xa2c5d43f.
//
// Solidity: function accumulatedRake() view returns(uint256)
func (vault *Vault) UnpackAccumulatedRake(data []byte) (*big.Int, error) {
	out, err := vault.abi.Unpack("accumulatedRake", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackAnswerTime is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xe6a789ba.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function answerTime() view returns(uint256)
func (vault *Vault) PackAnswerTime() []byte {
	enc, err := vault.abi.Pack("answerTime")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackAnswerTime is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xe6a789ba.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function answerTime() view returns(uint256)
func (vault *Vault) TryPackAnswerTime() ([]byte, error) {
	return vault.abi.Pack("answerTime")
}

// UnpackAnswerTime is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xe6a789ba.
//
// Solidity: function answerTime() view returns(uint256)
func (vault *Vault) UnpackAnswerTime(data []byte) (*big.Int, error) {
	out, err := vault.abi.Unpack("answerTime", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackAreDone is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x17c30fea.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function areDone(bytes32[] operationIds) view returns(bool[] answers)
func (vault *Vault) PackAreDone(operationIds [][32]byte) []byte {
	enc, err := vault.abi.Pack("areDone", operationIds)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackAreDone is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x17c30fea.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function areDone(bytes32[] operationIds) view returns(bool[] answers)
func (vault *Vault) TryPackAreDone(operationIds [][32]byte) ([]byte, error) {
	return vault.abi.Pack("areDone", operationIds)
}

// UnpackAreDone is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x17c30fea.
//
// Solidity: function areDone(bytes32[] operationIds) view returns(bool[] answers)
func (vault *Vault) UnpackAreDone(data []byte) ([]bool, error) {
	out, err := vault.abi.Unpack("areDone", data)
	if err != nil {
		return *new([]bool), err
	}
	out0 := *abi.ConvertType(out[0], new([]bool)).(*[]bool)
	return out0, nil
}

// PackAsset is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x38d52e0f.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function asset() view returns(address)
func (vault *Vault) PackAsset() []byte {
	enc, err := vault.abi.Pack("asset")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackAsset is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x38d52e0f.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function asset() view returns(address)
func (vault *Vault) TryPackAsset() ([]byte, error) {
	return vault.abi.Pack("asset")
}

// UnpackAsset is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x38d52e0f.
//
// Solidity: function asset() view returns(address)
func (vault *Vault) UnpackAsset(data []byte) (common.Address, error) {
	out, err := vault.abi.Unpack("asset", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackClaim is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x4e71d92d.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function claim() returns()
func (vault *Vault) PackClaim() []byte {
	enc, err := vault.abi.Pack("claim")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackClaim is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x4e71d92d.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function claim() returns()
func (vault *Vault) TryPackClaim() ([]byte, error) {
	return vault.abi.Pack("claim")
}

// PackClaimable is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x402914f5.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function claimable(address payee) view returns(uint256)
func (vault *Vault) PackClaimable(payee common.Address) []byte {
	enc, err := vault.abi.Pack("claimable", payee)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackClaimable is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x402914f5.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function claimable(address payee) view returns(uint256)
func (vault *Vault) TryPackClaimable(payee common.Address) ([]byte, error) {
	return vault.abi.Pack("claimable", payee)
}

// UnpackClaimable is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x402914f5.
//
// Solidity: function claimable(address payee) view returns(uint256)
func (vault *Vault) UnpackClaimable(data []byte) (*big.Int, error) {
	out, err := vault.abi.Unpack("claimable", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackClaimedAhead is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x2c9c14fe.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function claimedAhead(address payee) view returns(uint256)
func (vault *Vault) PackClaimedAhead(payee common.Address) []byte {
	enc, err := vault.abi.Pack("claimedAhead", payee)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackClaimedAhead is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x2c9c14fe.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function claimedAhead(address payee) view returns(uint256)
func (vault *Vault) TryPackClaimedAhead(payee common.Address) ([]byte, error) {
	return vault.abi.Pack("claimedAhead", payee)
}

// UnpackClaimedAhead is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x2c9c14fe.
//
// Solidity: function claimedAhead(address payee) view returns(uint256)
func (vault *Vault) UnpackClaimedAhead(data []byte) (*big.Int, error) {
	out, err := vault.abi.Unpack("claimedAhead", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackCloseTable is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xf31d110a.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function closeTable(bytes32 operationId, bytes16 tableId) returns()
func (vault *Vault) PackCloseTable(operationId [32]byte, tableId [16]byte) []byte {
	enc, err := vault.abi.Pack("closeTable", operationId, tableId)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackCloseTable is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xf31d110a.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function closeTable(bytes32 operationId, bytes16 tableId) returns()
func (vault *Vault) TryPackCloseTable(operationId [32]byte, tableId [16]byte) ([]byte, error) {
	return vault.abi.Pack("closeTable", operationId, tableId)
}

// PackCollectRake is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x4da87d5a.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function collectRake(bytes32 operationId, bytes16 tableId, uint256 amount) returns()
func (vault *Vault) PackCollectRake(operationId [32]byte, tableId [16]byte, amount *big.Int) []byte {
	enc, err := vault.abi.Pack("collectRake", operationId, tableId, amount)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackCollectRake is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x4da87d5a.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function collectRake(bytes32 operationId, bytes16 tableId, uint256 amount) returns()
func (vault *Vault) TryPackCollectRake(operationId [32]byte, tableId [16]byte, amount *big.Int) ([]byte, error) {
	return vault.abi.Pack("collectRake", operationId, tableId, amount)
}

// PackCounts is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x817cc1ea.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function counts() view returns(uint256 depositCount, uint256 operationCount, uint256 exitRequestCount)
func (vault *Vault) PackCounts() []byte {
	enc, err := vault.abi.Pack("counts")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackCounts is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x817cc1ea.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function counts() view returns(uint256 depositCount, uint256 operationCount, uint256 exitRequestCount)
func (vault *Vault) TryPackCounts() ([]byte, error) {
	return vault.abi.Pack("counts")
}

// CountsOutput serves as a container for the return parameters of contract
// method Counts.
type CountsOutput struct {
	DepositCount     *big.Int
	OperationCount   *big.Int
	ExitRequestCount *big.Int
}

// UnpackCounts is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x817cc1ea.
//
// Solidity: function counts() view returns(uint256 depositCount, uint256 operationCount, uint256 exitRequestCount)
func (vault *Vault) UnpackCounts(data []byte) (CountsOutput, error) {
	out, err := vault.abi.Unpack("counts", data)
	outstruct := new(CountsOutput)
	if err != nil {
		return *outstruct, err
	}
	outstruct.DepositCount = abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	outstruct.OperationCount = abi.ConvertType(out[1], new(big.Int)).(*big.Int)
	outstruct.ExitRequestCount = abi.ConvertType(out[2], new(big.Int)).(*big.Int)
	return *outstruct, nil
}

// PackDeposit is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xeceb73aa.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function deposit(bytes16 intentId, bytes16 tableId, uint96 amount, uint40 expiresAt, bytes invitation) returns()
func (vault *Vault) PackDeposit(intentId [16]byte, tableId [16]byte, amount *big.Int, expiresAt *big.Int, invitation []byte) []byte {
	enc, err := vault.abi.Pack("deposit", intentId, tableId, amount, expiresAt, invitation)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackDeposit is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xeceb73aa.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function deposit(bytes16 intentId, bytes16 tableId, uint96 amount, uint40 expiresAt, bytes invitation) returns()
func (vault *Vault) TryPackDeposit(intentId [16]byte, tableId [16]byte, amount *big.Int, expiresAt *big.Int, invitation []byte) ([]byte, error) {
	return vault.abi.Pack("deposit", intentId, tableId, amount, expiresAt, invitation)
}

// PackDeposits is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x47d65d5b.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function deposits(bytes16 intentId) view returns(address payer, uint40 expiresAt, uint8 state, bytes16 tableId, uint96 amount)
func (vault *Vault) PackDeposits(intentId [16]byte) []byte {
	enc, err := vault.abi.Pack("deposits", intentId)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackDeposits is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x47d65d5b.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function deposits(bytes16 intentId) view returns(address payer, uint40 expiresAt, uint8 state, bytes16 tableId, uint96 amount)
func (vault *Vault) TryPackDeposits(intentId [16]byte) ([]byte, error) {
	return vault.abi.Pack("deposits", intentId)
}

// DepositsOutput serves as a container for the return parameters of contract
// method Deposits.
type DepositsOutput struct {
	Payer     common.Address
	ExpiresAt *big.Int
	State     uint8
	TableId   [16]byte
	Amount    *big.Int
}

// UnpackDeposits is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x47d65d5b.
//
// Solidity: function deposits(bytes16 intentId) view returns(address payer, uint40 expiresAt, uint8 state, bytes16 tableId, uint96 amount)
func (vault *Vault) UnpackDeposits(data []byte) (DepositsOutput, error) {
	out, err := vault.abi.Unpack("deposits", data)
	outstruct := new(DepositsOutput)
	if err != nil {
		return *outstruct, err
	}
	outstruct.Payer = *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	outstruct.ExpiresAt = abi.ConvertType(out[1], new(big.Int)).(*big.Int)
	outstruct.State = *abi.ConvertType(out[2], new(uint8)).(*uint8)
	outstruct.TableId = *abi.ConvertType(out[3], new([16]byte)).(*[16]byte)
	outstruct.Amount = abi.ConvertType(out[4], new(big.Int)).(*big.Int)
	return *outstruct, nil
}

// PackDone is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x388a3cf5.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function done(bytes32 operationId) view returns(bool)
func (vault *Vault) PackDone(operationId [32]byte) []byte {
	enc, err := vault.abi.Pack("done", operationId)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackDone is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x388a3cf5.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function done(bytes32 operationId) view returns(bool)
func (vault *Vault) TryPackDone(operationId [32]byte) ([]byte, error) {
	return vault.abi.Pack("done", operationId)
}

// UnpackDone is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x388a3cf5.
//
// Solidity: function done(bytes32 operationId) view returns(bool)
func (vault *Vault) UnpackDone(data []byte) (bool, error) {
	out, err := vault.abi.Unpack("done", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// PackEip712Domain is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x84b0196e.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function eip712Domain() view returns(bytes1 fields, string name, string version, uint256 chainId, address verifyingContract, bytes32 salt, uint256[] extensions)
func (vault *Vault) PackEip712Domain() []byte {
	enc, err := vault.abi.Pack("eip712Domain")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackEip712Domain is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x84b0196e.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function eip712Domain() view returns(bytes1 fields, string name, string version, uint256 chainId, address verifyingContract, bytes32 salt, uint256[] extensions)
func (vault *Vault) TryPackEip712Domain() ([]byte, error) {
	return vault.abi.Pack("eip712Domain")
}

// Eip712DomainOutput serves as a container for the return parameters of contract
// method Eip712Domain.
type Eip712DomainOutput struct {
	Fields            [1]byte
	Name              string
	Version           string
	ChainId           *big.Int
	VerifyingContract common.Address
	Salt              [32]byte
	Extensions        []*big.Int
}

// UnpackEip712Domain is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x84b0196e.
//
// Solidity: function eip712Domain() view returns(bytes1 fields, string name, string version, uint256 chainId, address verifyingContract, bytes32 salt, uint256[] extensions)
func (vault *Vault) UnpackEip712Domain(data []byte) (Eip712DomainOutput, error) {
	out, err := vault.abi.Unpack("eip712Domain", data)
	outstruct := new(Eip712DomainOutput)
	if err != nil {
		return *outstruct, err
	}
	outstruct.Fields = *abi.ConvertType(out[0], new([1]byte)).(*[1]byte)
	outstruct.Name = *abi.ConvertType(out[1], new(string)).(*string)
	outstruct.Version = *abi.ConvertType(out[2], new(string)).(*string)
	outstruct.ChainId = abi.ConvertType(out[3], new(big.Int)).(*big.Int)
	outstruct.VerifyingContract = *abi.ConvertType(out[4], new(common.Address)).(*common.Address)
	outstruct.Salt = *abi.ConvertType(out[5], new([32]byte)).(*[32]byte)
	outstruct.Extensions = *abi.ConvertType(out[6], new([]*big.Int)).(*[]*big.Int)
	return *outstruct, nil
}

// PackHold is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xcf6bc817.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function hold(bytes32 operationId, bytes16 tableId, uint256 amount) returns()
func (vault *Vault) PackHold(operationId [32]byte, tableId [16]byte, amount *big.Int) []byte {
	enc, err := vault.abi.Pack("hold", operationId, tableId, amount)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackHold is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xcf6bc817.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function hold(bytes32 operationId, bytes16 tableId, uint256 amount) returns()
func (vault *Vault) TryPackHold(operationId [32]byte, tableId [16]byte, amount *big.Int) ([]byte, error) {
	return vault.abi.Pack("hold", operationId, tableId, amount)
}

// PackListAccounts is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xc93dfd7f.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function listAccounts(bytes16 tableId, uint256 start, uint256 most) view returns(address[] wallets, (uint96,int104,uint40,bool)[] entries)
func (vault *Vault) PackListAccounts(tableId [16]byte, start *big.Int, most *big.Int) []byte {
	enc, err := vault.abi.Pack("listAccounts", tableId, start, most)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackListAccounts is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xc93dfd7f.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function listAccounts(bytes16 tableId, uint256 start, uint256 most) view returns(address[] wallets, (uint96,int104,uint40,bool)[] entries)
func (vault *Vault) TryPackListAccounts(tableId [16]byte, start *big.Int, most *big.Int) ([]byte, error) {
	return vault.abi.Pack("listAccounts", tableId, start, most)
}

// ListAccountsOutput serves as a container for the return parameters of contract
// method ListAccounts.
type ListAccountsOutput struct {
	Wallets []common.Address
	Entries []BooksAccount
}

// UnpackListAccounts is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xc93dfd7f.
//
// Solidity: function listAccounts(bytes16 tableId, uint256 start, uint256 most) view returns(address[] wallets, (uint96,int104,uint40,bool)[] entries)
func (vault *Vault) UnpackListAccounts(data []byte) (ListAccountsOutput, error) {
	out, err := vault.abi.Unpack("listAccounts", data)
	outstruct := new(ListAccountsOutput)
	if err != nil {
		return *outstruct, err
	}
	outstruct.Wallets = *abi.ConvertType(out[0], new([]common.Address)).(*[]common.Address)
	outstruct.Entries = *abi.ConvertType(out[1], new([]BooksAccount)).(*[]BooksAccount)
	return *outstruct, nil
}

// PackListDeposits is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x2190ca49.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function listDeposits(uint256 start, uint256 most) view returns(bytes16[] intentIds, (address,uint40,uint8,bytes16,uint96)[] entries)
func (vault *Vault) PackListDeposits(start *big.Int, most *big.Int) []byte {
	enc, err := vault.abi.Pack("listDeposits", start, most)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackListDeposits is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x2190ca49.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function listDeposits(uint256 start, uint256 most) view returns(bytes16[] intentIds, (address,uint40,uint8,bytes16,uint96)[] entries)
func (vault *Vault) TryPackListDeposits(start *big.Int, most *big.Int) ([]byte, error) {
	return vault.abi.Pack("listDeposits", start, most)
}

// ListDepositsOutput serves as a container for the return parameters of contract
// method ListDeposits.
type ListDepositsOutput struct {
	IntentIds [][16]byte
	Entries   []BooksDeposit
}

// UnpackListDeposits is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x2190ca49.
//
// Solidity: function listDeposits(uint256 start, uint256 most) view returns(bytes16[] intentIds, (address,uint40,uint8,bytes16,uint96)[] entries)
func (vault *Vault) UnpackListDeposits(data []byte) (ListDepositsOutput, error) {
	out, err := vault.abi.Unpack("listDeposits", data)
	outstruct := new(ListDepositsOutput)
	if err != nil {
		return *outstruct, err
	}
	outstruct.IntentIds = *abi.ConvertType(out[0], new([][16]byte)).(*[][16]byte)
	outstruct.Entries = *abi.ConvertType(out[1], new([]BooksDeposit)).(*[]BooksDeposit)
	return *outstruct, nil
}

// PackListDepositsOf is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x42247a78.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function listDepositsOf(address payer, uint256 start, uint256 most) view returns(bytes16[] intentIds, (address,uint40,uint8,bytes16,uint96)[] entries)
func (vault *Vault) PackListDepositsOf(payer common.Address, start *big.Int, most *big.Int) []byte {
	enc, err := vault.abi.Pack("listDepositsOf", payer, start, most)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackListDepositsOf is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x42247a78.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function listDepositsOf(address payer, uint256 start, uint256 most) view returns(bytes16[] intentIds, (address,uint40,uint8,bytes16,uint96)[] entries)
func (vault *Vault) TryPackListDepositsOf(payer common.Address, start *big.Int, most *big.Int) ([]byte, error) {
	return vault.abi.Pack("listDepositsOf", payer, start, most)
}

// ListDepositsOfOutput serves as a container for the return parameters of contract
// method ListDepositsOf.
type ListDepositsOfOutput struct {
	IntentIds [][16]byte
	Entries   []BooksDeposit
}

// UnpackListDepositsOf is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x42247a78.
//
// Solidity: function listDepositsOf(address payer, uint256 start, uint256 most) view returns(bytes16[] intentIds, (address,uint40,uint8,bytes16,uint96)[] entries)
func (vault *Vault) UnpackListDepositsOf(data []byte) (ListDepositsOfOutput, error) {
	out, err := vault.abi.Unpack("listDepositsOf", data)
	outstruct := new(ListDepositsOfOutput)
	if err != nil {
		return *outstruct, err
	}
	outstruct.IntentIds = *abi.ConvertType(out[0], new([][16]byte)).(*[][16]byte)
	outstruct.Entries = *abi.ConvertType(out[1], new([]BooksDeposit)).(*[]BooksDeposit)
	return *outstruct, nil
}

// PackListExitRequests is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xef45a778.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function listExitRequests(uint256 start, uint256 most) view returns((bytes16,address)[] requests, (uint96,int104,uint40,bool)[] entries)
func (vault *Vault) PackListExitRequests(start *big.Int, most *big.Int) []byte {
	enc, err := vault.abi.Pack("listExitRequests", start, most)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackListExitRequests is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xef45a778.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function listExitRequests(uint256 start, uint256 most) view returns((bytes16,address)[] requests, (uint96,int104,uint40,bool)[] entries)
func (vault *Vault) TryPackListExitRequests(start *big.Int, most *big.Int) ([]byte, error) {
	return vault.abi.Pack("listExitRequests", start, most)
}

// ListExitRequestsOutput serves as a container for the return parameters of contract
// method ListExitRequests.
type ListExitRequestsOutput struct {
	Requests []BooksExitRequest
	Entries  []BooksAccount
}

// UnpackListExitRequests is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xef45a778.
//
// Solidity: function listExitRequests(uint256 start, uint256 most) view returns((bytes16,address)[] requests, (uint96,int104,uint40,bool)[] entries)
func (vault *Vault) UnpackListExitRequests(data []byte) (ListExitRequestsOutput, error) {
	out, err := vault.abi.Unpack("listExitRequests", data)
	outstruct := new(ListExitRequestsOutput)
	if err != nil {
		return *outstruct, err
	}
	outstruct.Requests = *abi.ConvertType(out[0], new([]BooksExitRequest)).(*[]BooksExitRequest)
	outstruct.Entries = *abi.ConvertType(out[1], new([]BooksAccount)).(*[]BooksAccount)
	return *outstruct, nil
}

// PackListOperations is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xc6967e43.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function listOperations(uint256 start, uint256 most) view returns(bytes32[] operationIds, (bytes16,uint120,bool)[] entries)
func (vault *Vault) PackListOperations(start *big.Int, most *big.Int) []byte {
	enc, err := vault.abi.Pack("listOperations", start, most)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackListOperations is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xc6967e43.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function listOperations(uint256 start, uint256 most) view returns(bytes32[] operationIds, (bytes16,uint120,bool)[] entries)
func (vault *Vault) TryPackListOperations(start *big.Int, most *big.Int) ([]byte, error) {
	return vault.abi.Pack("listOperations", start, most)
}

// ListOperationsOutput serves as a container for the return parameters of contract
// method ListOperations.
type ListOperationsOutput struct {
	OperationIds [][32]byte
	Entries      []BooksOperation
}

// UnpackListOperations is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xc6967e43.
//
// Solidity: function listOperations(uint256 start, uint256 most) view returns(bytes32[] operationIds, (bytes16,uint120,bool)[] entries)
func (vault *Vault) UnpackListOperations(data []byte) (ListOperationsOutput, error) {
	out, err := vault.abi.Unpack("listOperations", data)
	outstruct := new(ListOperationsOutput)
	if err != nil {
		return *outstruct, err
	}
	outstruct.OperationIds = *abi.ConvertType(out[0], new([][32]byte)).(*[][32]byte)
	outstruct.Entries = *abi.ConvertType(out[1], new([]BooksOperation)).(*[]BooksOperation)
	return *outstruct, nil
}

// PackMovable is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x41cd78f3.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function movable() view returns(uint256)
func (vault *Vault) PackMovable() []byte {
	enc, err := vault.abi.Pack("movable")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackMovable is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x41cd78f3.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function movable() view returns(uint256)
func (vault *Vault) TryPackMovable() ([]byte, error) {
	return vault.abi.Pack("movable")
}

// UnpackMovable is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x41cd78f3.
//
// Solidity: function movable() view returns(uint256)
func (vault *Vault) UnpackMovable(data []byte) (*big.Int, error) {
	out, err := vault.abi.Unpack("movable", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackMoveLimit is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x6845217c.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function moveLimit() view returns(uint256)
func (vault *Vault) PackMoveLimit() []byte {
	enc, err := vault.abi.Pack("moveLimit")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackMoveLimit is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x6845217c.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function moveLimit() view returns(uint256)
func (vault *Vault) TryPackMoveLimit() ([]byte, error) {
	return vault.abi.Pack("moveLimit")
}

// UnpackMoveLimit is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x6845217c.
//
// Solidity: function moveLimit() view returns(uint256)
func (vault *Vault) UnpackMoveLimit(data []byte) (*big.Int, error) {
	out, err := vault.abi.Unpack("moveLimit", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackMovePeriod is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xd9a598e8.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function movePeriod() view returns(uint256)
func (vault *Vault) PackMovePeriod() []byte {
	enc, err := vault.abi.Pack("movePeriod")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackMovePeriod is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xd9a598e8.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function movePeriod() view returns(uint256)
func (vault *Vault) TryPackMovePeriod() ([]byte, error) {
	return vault.abi.Pack("movePeriod")
}

// UnpackMovePeriod is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xd9a598e8.
//
// Solidity: function movePeriod() view returns(uint256)
func (vault *Vault) UnpackMovePeriod(data []byte) (*big.Int, error) {
	out, err := vault.abi.Unpack("movePeriod", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackMulticall is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xac9650d8.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function multicall(bytes[] data) returns(bytes[] results)
func (vault *Vault) PackMulticall(data [][]byte) []byte {
	enc, err := vault.abi.Pack("multicall", data)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackMulticall is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xac9650d8.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function multicall(bytes[] data) returns(bytes[] results)
func (vault *Vault) TryPackMulticall(data [][]byte) ([]byte, error) {
	return vault.abi.Pack("multicall", data)
}

// UnpackMulticall is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xac9650d8.
//
// Solidity: function multicall(bytes[] data) returns(bytes[] results)
func (vault *Vault) UnpackMulticall(data []byte) ([][]byte, error) {
	out, err := vault.abi.Unpack("multicall", data)
	if err != nil {
		return *new([][]byte), err
	}
	out0 := *abi.ConvertType(out[0], new([][]byte)).(*[][]byte)
	return out0, nil
}

// PackOperations is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xc74f349b.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function operations(bytes32 operationId) view returns(bytes16 tableId, uint120 amount, bool done)
func (vault *Vault) PackOperations(operationId [32]byte) []byte {
	enc, err := vault.abi.Pack("operations", operationId)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackOperations is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xc74f349b.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function operations(bytes32 operationId) view returns(bytes16 tableId, uint120 amount, bool done)
func (vault *Vault) TryPackOperations(operationId [32]byte) ([]byte, error) {
	return vault.abi.Pack("operations", operationId)
}

// OperationsOutput serves as a container for the return parameters of contract
// method Operations.
type OperationsOutput struct {
	TableId [16]byte
	Amount  *big.Int
	Done    bool
}

// UnpackOperations is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xc74f349b.
//
// Solidity: function operations(bytes32 operationId) view returns(bytes16 tableId, uint120 amount, bool done)
func (vault *Vault) UnpackOperations(data []byte) (OperationsOutput, error) {
	out, err := vault.abi.Unpack("operations", data)
	outstruct := new(OperationsOutput)
	if err != nil {
		return *outstruct, err
	}
	outstruct.TableId = *abi.ConvertType(out[0], new([16]byte)).(*[16]byte)
	outstruct.Amount = abi.ConvertType(out[1], new(big.Int)).(*big.Int)
	outstruct.Done = *abi.ConvertType(out[2], new(bool)).(*bool)
	return *outstruct, nil
}

// PackOperator is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x570ca735.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function operator() view returns(address)
func (vault *Vault) PackOperator() []byte {
	enc, err := vault.abi.Pack("operator")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackOperator is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x570ca735.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function operator() view returns(address)
func (vault *Vault) TryPackOperator() ([]byte, error) {
	return vault.abi.Pack("operator")
}

// UnpackOperator is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x570ca735.
//
// Solidity: function operator() view returns(address)
func (vault *Vault) UnpackOperator(data []byte) (common.Address, error) {
	out, err := vault.abi.Unpack("operator", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackOwed is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xc87d6779.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function owed() view returns(uint256)
func (vault *Vault) PackOwed() []byte {
	enc, err := vault.abi.Pack("owed")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackOwed is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xc87d6779.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function owed() view returns(uint256)
func (vault *Vault) TryPackOwed() ([]byte, error) {
	return vault.abi.Pack("owed")
}

// UnpackOwed is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xc87d6779.
//
// Solidity: function owed() view returns(uint256)
func (vault *Vault) UnpackOwed(data []byte) (*big.Int, error) {
	out, err := vault.abi.Unpack("owed", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackOwner is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x8da5cb5b.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function owner() view returns(address)
func (vault *Vault) PackOwner() []byte {
	enc, err := vault.abi.Pack("owner")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackOwner is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x8da5cb5b.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function owner() view returns(address)
func (vault *Vault) TryPackOwner() ([]byte, error) {
	return vault.abi.Pack("owner")
}

// UnpackOwner is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x8da5cb5b.
//
// Solidity: function owner() view returns(address)
func (vault *Vault) UnpackOwner(data []byte) (common.Address, error) {
	out, err := vault.abi.Unpack("owner", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackPause is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x8456cb59.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function pause() returns()
func (vault *Vault) PackPause() []byte {
	enc, err := vault.abi.Pack("pause")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackPause is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x8456cb59.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function pause() returns()
func (vault *Vault) TryPackPause() ([]byte, error) {
	return vault.abi.Pack("pause")
}

// PackPaused is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x5c975abb.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function paused() view returns(bool)
func (vault *Vault) PackPaused() []byte {
	enc, err := vault.abi.Pack("paused")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackPaused is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x5c975abb.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function paused() view returns(bool)
func (vault *Vault) TryPackPaused() ([]byte, error) {
	return vault.abi.Pack("paused")
}

// UnpackPaused is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x5c975abb.
//
// Solidity: function paused() view returns(bool)
func (vault *Vault) UnpackPaused(data []byte) (bool, error) {
	out, err := vault.abi.Unpack("paused", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// PackPayClaim is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x7137fd78.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function payClaim(bytes32 operationId, address player, uint256 amount) returns()
func (vault *Vault) PackPayClaim(operationId [32]byte, player common.Address, amount *big.Int) []byte {
	enc, err := vault.abi.Pack("payClaim", operationId, player, amount)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackPayClaim is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x7137fd78.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function payClaim(bytes32 operationId, address player, uint256 amount) returns()
func (vault *Vault) TryPackPayClaim(operationId [32]byte, player common.Address, amount *big.Int) ([]byte, error) {
	return vault.abi.Pack("payClaim", operationId, player, amount)
}

// PackPendingOwner is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xe30c3978.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function pendingOwner() view returns(address)
func (vault *Vault) PackPendingOwner() []byte {
	enc, err := vault.abi.Pack("pendingOwner")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackPendingOwner is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xe30c3978.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function pendingOwner() view returns(address)
func (vault *Vault) TryPackPendingOwner() ([]byte, error) {
	return vault.abi.Pack("pendingOwner")
}

// UnpackPendingOwner is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xe30c3978.
//
// Solidity: function pendingOwner() view returns(address)
func (vault *Vault) UnpackPendingOwner(data []byte) (common.Address, error) {
	out, err := vault.abi.Unpack("pendingOwner", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackPrepareEscape is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x6d142a58.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function prepareEscape(bytes32 operationId, bytes16 tableId, uint256 amount) returns()
func (vault *Vault) PackPrepareEscape(operationId [32]byte, tableId [16]byte, amount *big.Int) []byte {
	enc, err := vault.abi.Pack("prepareEscape", operationId, tableId, amount)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackPrepareEscape is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x6d142a58.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function prepareEscape(bytes32 operationId, bytes16 tableId, uint256 amount) returns()
func (vault *Vault) TryPackPrepareEscape(operationId [32]byte, tableId [16]byte, amount *big.Int) ([]byte, error) {
	return vault.abi.Pack("prepareEscape", operationId, tableId, amount)
}

// PackRecord is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xe761304b.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function record(bytes16 tableId, uint64 sequence, address[] wallets, int104[] results) returns()
func (vault *Vault) PackRecord(tableId [16]byte, sequence uint64, wallets []common.Address, results []*big.Int) []byte {
	enc, err := vault.abi.Pack("record", tableId, sequence, wallets, results)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackRecord is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xe761304b.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function record(bytes16 tableId, uint64 sequence, address[] wallets, int104[] results) returns()
func (vault *Vault) TryPackRecord(tableId [16]byte, sequence uint64, wallets []common.Address, results []*big.Int) ([]byte, error) {
	return vault.abi.Pack("record", tableId, sequence, wallets, results)
}

// PackRelease is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x6fa07bba.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function release(bytes16 tableId, address wallet) returns()
func (vault *Vault) PackRelease(tableId [16]byte, wallet common.Address) []byte {
	enc, err := vault.abi.Pack("release", tableId, wallet)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackRelease is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x6fa07bba.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function release(bytes16 tableId, address wallet) returns()
func (vault *Vault) TryPackRelease(tableId [16]byte, wallet common.Address) ([]byte, error) {
	return vault.abi.Pack("release", tableId, wallet)
}

// PackReleaseHold is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xeb35f44e.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function releaseHold(bytes32 operationId, bytes16 tableId, uint256 amount, address[] players, uint256[] amounts) returns()
func (vault *Vault) PackReleaseHold(operationId [32]byte, tableId [16]byte, amount *big.Int, players []common.Address, amounts []*big.Int) []byte {
	enc, err := vault.abi.Pack("releaseHold", operationId, tableId, amount, players, amounts)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackReleaseHold is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xeb35f44e.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function releaseHold(bytes32 operationId, bytes16 tableId, uint256 amount, address[] players, uint256[] amounts) returns()
func (vault *Vault) TryPackReleaseHold(operationId [32]byte, tableId [16]byte, amount *big.Int, players []common.Address, amounts []*big.Int) ([]byte, error) {
	return vault.abi.Pack("releaseHold", operationId, tableId, amount, players, amounts)
}

// PackReleaseRake is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x27f2cd2d.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function releaseRake(bytes16 tableId) returns()
func (vault *Vault) PackReleaseRake(tableId [16]byte) []byte {
	enc, err := vault.abi.Pack("releaseRake", tableId)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackReleaseRake is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x27f2cd2d.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function releaseRake(bytes16 tableId) returns()
func (vault *Vault) TryPackReleaseRake(tableId [16]byte) ([]byte, error) {
	return vault.abi.Pack("releaseRake", tableId)
}

// PackRenounceOwnership is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x715018a6.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function renounceOwnership() pure returns()
func (vault *Vault) PackRenounceOwnership() []byte {
	enc, err := vault.abi.Pack("renounceOwnership")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackRenounceOwnership is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x715018a6.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function renounceOwnership() pure returns()
func (vault *Vault) TryPackRenounceOwnership() ([]byte, error) {
	return vault.abi.Pack("renounceOwnership")
}

// PackRequestExit is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x2757e373.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function requestExit(bytes16 tableId) returns()
func (vault *Vault) PackRequestExit(tableId [16]byte) []byte {
	enc, err := vault.abi.Pack("requestExit", tableId)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackRequestExit is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x2757e373.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function requestExit(bytes16 tableId) returns()
func (vault *Vault) TryPackRequestExit(tableId [16]byte) ([]byte, error) {
	return vault.abi.Pack("requestExit", tableId)
}

// PackReturnDeposit is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x382630c4.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function returnDeposit(bytes32 operationId, bytes16 intentId) returns()
func (vault *Vault) PackReturnDeposit(operationId [32]byte, intentId [16]byte) []byte {
	enc, err := vault.abi.Pack("returnDeposit", operationId, intentId)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackReturnDeposit is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x382630c4.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function returnDeposit(bytes32 operationId, bytes16 intentId) returns()
func (vault *Vault) TryPackReturnDeposit(operationId [32]byte, intentId [16]byte) ([]byte, error) {
	return vault.abi.Pack("returnDeposit", operationId, intentId)
}

// PackReturnSurplus is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x40288ef8.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function returnSurplus(bytes32 operationId, address sender, uint256 amount) returns()
func (vault *Vault) PackReturnSurplus(operationId [32]byte, sender common.Address, amount *big.Int) []byte {
	enc, err := vault.abi.Pack("returnSurplus", operationId, sender, amount)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackReturnSurplus is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x40288ef8.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function returnSurplus(bytes32 operationId, address sender, uint256 amount) returns()
func (vault *Vault) TryPackReturnSurplus(operationId [32]byte, sender common.Address, amount *big.Int) ([]byte, error) {
	return vault.abi.Pack("returnSurplus", operationId, sender, amount)
}

// PackSetAside is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xbb08993c.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function setAside(bytes32 operationId, bytes16 tableId, address player, uint256 amount) returns()
func (vault *Vault) PackSetAside(operationId [32]byte, tableId [16]byte, player common.Address, amount *big.Int) []byte {
	enc, err := vault.abi.Pack("setAside", operationId, tableId, player, amount)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackSetAside is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xbb08993c.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function setAside(bytes32 operationId, bytes16 tableId, address player, uint256 amount) returns()
func (vault *Vault) TryPackSetAside(operationId [32]byte, tableId [16]byte, player common.Address, amount *big.Int) ([]byte, error) {
	return vault.abi.Pack("setAside", operationId, tableId, player, amount)
}

// PackSetOperator is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xb3ab15fb.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function setOperator(address operator_) returns()
func (vault *Vault) PackSetOperator(operator common.Address) []byte {
	enc, err := vault.abi.Pack("setOperator", operator)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackSetOperator is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xb3ab15fb.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function setOperator(address operator_) returns()
func (vault *Vault) TryPackSetOperator(operator common.Address) ([]byte, error) {
	return vault.abi.Pack("setOperator", operator)
}

// PackSettle is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x4cf639fb.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function settle(bytes32 operationId, bytes16 tableId, address player, uint256 amount) returns()
func (vault *Vault) PackSettle(operationId [32]byte, tableId [16]byte, player common.Address, amount *big.Int) []byte {
	enc, err := vault.abi.Pack("settle", operationId, tableId, player, amount)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackSettle is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x4cf639fb.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function settle(bytes32 operationId, bytes16 tableId, address player, uint256 amount) returns()
func (vault *Vault) TryPackSettle(operationId [32]byte, tableId [16]byte, player common.Address, amount *big.Int) ([]byte, error) {
	return vault.abi.Pack("settle", operationId, tableId, player, amount)
}

// PackStop is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x1300e32b.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function stop(bytes16 tableId, address wallet) returns()
func (vault *Vault) PackStop(tableId [16]byte, wallet common.Address) []byte {
	enc, err := vault.abi.Pack("stop", tableId, wallet)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackStop is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x1300e32b.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function stop(bytes16 tableId, address wallet) returns()
func (vault *Vault) TryPackStop(tableId [16]byte, wallet common.Address) ([]byte, error) {
	return vault.abi.Pack("stop", tableId, wallet)
}

// PackStopped is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x75f12b21.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function stopped() view returns(bool)
func (vault *Vault) PackStopped() []byte {
	enc, err := vault.abi.Pack("stopped")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackStopped is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x75f12b21.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function stopped() view returns(bool)
func (vault *Vault) TryPackStopped() ([]byte, error) {
	return vault.abi.Pack("stopped")
}

// UnpackStopped is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x75f12b21.
//
// Solidity: function stopped() view returns(bool)
func (vault *Vault) UnpackStopped(data []byte) (bool, error) {
	out, err := vault.abi.Unpack("stopped", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// PackTableEscape is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xd420456e.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function tableEscape(bytes16 tableId, address[] players, uint256[] amounts, address token) returns()
func (vault *Vault) PackTableEscape(tableId [16]byte, players []common.Address, amounts []*big.Int, token common.Address) []byte {
	enc, err := vault.abi.Pack("tableEscape", tableId, players, amounts, token)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackTableEscape is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xd420456e.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function tableEscape(bytes16 tableId, address[] players, uint256[] amounts, address token) returns()
func (vault *Vault) TryPackTableEscape(tableId [16]byte, players []common.Address, amounts []*big.Int, token common.Address) ([]byte, error) {
	return vault.abi.Pack("tableEscape", tableId, players, amounts, token)
}

// PackTables is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x5ed2e566.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function tables(bytes16 tableId) view returns(uint128 pool, uint128 rake, uint128 held, uint64 sequence, uint40 recordedAt, uint8 status)
func (vault *Vault) PackTables(tableId [16]byte) []byte {
	enc, err := vault.abi.Pack("tables", tableId)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackTables is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x5ed2e566.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function tables(bytes16 tableId) view returns(uint128 pool, uint128 rake, uint128 held, uint64 sequence, uint40 recordedAt, uint8 status)
func (vault *Vault) TryPackTables(tableId [16]byte) ([]byte, error) {
	return vault.abi.Pack("tables", tableId)
}

// TablesOutput serves as a container for the return parameters of contract
// method Tables.
type TablesOutput struct {
	Pool       *big.Int
	Rake       *big.Int
	Held       *big.Int
	Sequence   uint64
	RecordedAt *big.Int
	Status     uint8
}

// UnpackTables is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x5ed2e566.
//
// Solidity: function tables(bytes16 tableId) view returns(uint128 pool, uint128 rake, uint128 held, uint64 sequence, uint40 recordedAt, uint8 status)
func (vault *Vault) UnpackTables(data []byte) (TablesOutput, error) {
	out, err := vault.abi.Unpack("tables", data)
	outstruct := new(TablesOutput)
	if err != nil {
		return *outstruct, err
	}
	outstruct.Pool = abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	outstruct.Rake = abi.ConvertType(out[1], new(big.Int)).(*big.Int)
	outstruct.Held = abi.ConvertType(out[2], new(big.Int)).(*big.Int)
	outstruct.Sequence = *abi.ConvertType(out[3], new(uint64)).(*uint64)
	outstruct.RecordedAt = abi.ConvertType(out[4], new(big.Int)).(*big.Int)
	outstruct.Status = *abi.ConvertType(out[5], new(uint8)).(*uint8)
	return *outstruct, nil
}

// PackTakeBack is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xbcbc394f.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function takeBack(bytes16 intentId) returns()
func (vault *Vault) PackTakeBack(intentId [16]byte) []byte {
	enc, err := vault.abi.Pack("takeBack", intentId)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackTakeBack is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xbcbc394f.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function takeBack(bytes16 intentId) returns()
func (vault *Vault) TryPackTakeBack(intentId [16]byte) ([]byte, error) {
	return vault.abi.Pack("takeBack", intentId)
}

// PackTotals is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xc038a38e.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function totals() view returns(uint128 pools, uint128 claims, uint128 rake, uint128 held, uint128 waiting)
func (vault *Vault) PackTotals() []byte {
	enc, err := vault.abi.Pack("totals")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackTotals is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xc038a38e.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function totals() view returns(uint128 pools, uint128 claims, uint128 rake, uint128 held, uint128 waiting)
func (vault *Vault) TryPackTotals() ([]byte, error) {
	return vault.abi.Pack("totals")
}

// TotalsOutput serves as a container for the return parameters of contract
// method Totals.
type TotalsOutput struct {
	Pools   *big.Int
	Claims  *big.Int
	Rake    *big.Int
	Held    *big.Int
	Waiting *big.Int
}

// UnpackTotals is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xc038a38e.
//
// Solidity: function totals() view returns(uint128 pools, uint128 claims, uint128 rake, uint128 held, uint128 waiting)
func (vault *Vault) UnpackTotals(data []byte) (TotalsOutput, error) {
	out, err := vault.abi.Unpack("totals", data)
	outstruct := new(TotalsOutput)
	if err != nil {
		return *outstruct, err
	}
	outstruct.Pools = abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	outstruct.Claims = abi.ConvertType(out[1], new(big.Int)).(*big.Int)
	outstruct.Rake = abi.ConvertType(out[2], new(big.Int)).(*big.Int)
	outstruct.Held = abi.ConvertType(out[3], new(big.Int)).(*big.Int)
	outstruct.Waiting = abi.ConvertType(out[4], new(big.Int)).(*big.Int)
	return *outstruct, nil
}

// PackTransferOwnership is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xf2fde38b.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function transferOwnership(address newOwner) returns()
func (vault *Vault) PackTransferOwnership(newOwner common.Address) []byte {
	enc, err := vault.abi.Pack("transferOwnership", newOwner)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackTransferOwnership is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xf2fde38b.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function transferOwnership(address newOwner) returns()
func (vault *Vault) TryPackTransferOwnership(newOwner common.Address) ([]byte, error) {
	return vault.abi.Pack("transferOwnership", newOwner)
}

// PackUnpause is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x3f4ba83a.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function unpause() returns()
func (vault *Vault) PackUnpause() []byte {
	enc, err := vault.abi.Pack("unpause")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackUnpause is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x3f4ba83a.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function unpause() returns()
func (vault *Vault) TryPackUnpause() ([]byte, error) {
	return vault.abi.Pack("unpause")
}

// VaultCredited represents a Credited event raised by the Vault contract.
type VaultCredited struct {
	Payee  common.Address
	Amount *big.Int
	Raw    *types.Log // Blockchain specific contextual infos
}

const VaultCreditedEventName = "Credited"

// ContractEventName returns the user-defined event name.
func (VaultCredited) ContractEventName() string {
	return VaultCreditedEventName
}

// UnpackCreditedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Credited(address indexed payee, uint256 amount)
func (vault *Vault) UnpackCreditedEvent(log *types.Log) (*VaultCredited, error) {
	event := "Credited"
	if len(log.Topics) == 0 || log.Topics[0] != vault.abi.Events[event].ID {
		return nil, errors.New("event signature mismatch")
	}
	out := new(VaultCredited)
	if len(log.Data) > 0 {
		if err := vault.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range vault.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// VaultDeposited represents a Deposited event raised by the Vault contract.
type VaultDeposited struct {
	IntentId [16]byte
	TableId  [16]byte
	Payer    common.Address
	Amount   *big.Int
	Raw      *types.Log // Blockchain specific contextual infos
}

const VaultDepositedEventName = "Deposited"

// ContractEventName returns the user-defined event name.
func (VaultDeposited) ContractEventName() string {
	return VaultDepositedEventName
}

// UnpackDepositedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Deposited(bytes16 indexed intentId, bytes16 indexed tableId, address indexed payer, uint256 amount)
func (vault *Vault) UnpackDepositedEvent(log *types.Log) (*VaultDeposited, error) {
	event := "Deposited"
	if len(log.Topics) == 0 || log.Topics[0] != vault.abi.Events[event].ID {
		return nil, errors.New("event signature mismatch")
	}
	out := new(VaultDeposited)
	if len(log.Data) > 0 {
		if err := vault.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range vault.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// VaultDone represents a Done event raised by the Vault contract.
type VaultDone struct {
	OperationId [32]byte
	Raw         *types.Log // Blockchain specific contextual infos
}

const VaultDoneEventName = "Done"

// ContractEventName returns the user-defined event name.
func (VaultDone) ContractEventName() string {
	return VaultDoneEventName
}

// UnpackDoneEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Done(bytes32 indexed operationId)
func (vault *Vault) UnpackDoneEvent(log *types.Log) (*VaultDone, error) {
	event := "Done"
	if len(log.Topics) == 0 || log.Topics[0] != vault.abi.Events[event].ID {
		return nil, errors.New("event signature mismatch")
	}
	out := new(VaultDone)
	if len(log.Data) > 0 {
		if err := vault.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range vault.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// VaultEIP712DomainChanged represents a EIP712DomainChanged event raised by the Vault contract.
type VaultEIP712DomainChanged struct {
	Raw *types.Log // Blockchain specific contextual infos
}

const VaultEIP712DomainChangedEventName = "EIP712DomainChanged"

// ContractEventName returns the user-defined event name.
func (VaultEIP712DomainChanged) ContractEventName() string {
	return VaultEIP712DomainChangedEventName
}

// UnpackEIP712DomainChangedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event EIP712DomainChanged()
func (vault *Vault) UnpackEIP712DomainChangedEvent(log *types.Log) (*VaultEIP712DomainChanged, error) {
	event := "EIP712DomainChanged"
	if len(log.Topics) == 0 || log.Topics[0] != vault.abi.Events[event].ID {
		return nil, errors.New("event signature mismatch")
	}
	out := new(VaultEIP712DomainChanged)
	if len(log.Data) > 0 {
		if err := vault.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range vault.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// VaultEnded represents a Ended event raised by the Vault contract.
type VaultEnded struct {
	TableId [16]byte
	Status  uint8
	Raw     *types.Log // Blockchain specific contextual infos
}

const VaultEndedEventName = "Ended"

// ContractEventName returns the user-defined event name.
func (VaultEnded) ContractEventName() string {
	return VaultEndedEventName
}

// UnpackEndedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Ended(bytes16 indexed tableId, uint8 status)
func (vault *Vault) UnpackEndedEvent(log *types.Log) (*VaultEnded, error) {
	event := "Ended"
	if len(log.Topics) == 0 || log.Topics[0] != vault.abi.Events[event].ID {
		return nil, errors.New("event signature mismatch")
	}
	out := new(VaultEnded)
	if len(log.Data) > 0 {
		if err := vault.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range vault.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// VaultExitRequested represents a ExitRequested event raised by the Vault contract.
type VaultExitRequested struct {
	TableId  [16]byte
	Wallet   common.Address
	AnswerBy *big.Int
	Raw      *types.Log // Blockchain specific contextual infos
}

const VaultExitRequestedEventName = "ExitRequested"

// ContractEventName returns the user-defined event name.
func (VaultExitRequested) ContractEventName() string {
	return VaultExitRequestedEventName
}

// UnpackExitRequestedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event ExitRequested(bytes16 indexed tableId, address indexed wallet, uint256 answerBy)
func (vault *Vault) UnpackExitRequestedEvent(log *types.Log) (*VaultExitRequested, error) {
	event := "ExitRequested"
	if len(log.Topics) == 0 || log.Topics[0] != vault.abi.Events[event].ID {
		return nil, errors.New("event signature mismatch")
	}
	out := new(VaultExitRequested)
	if len(log.Data) > 0 {
		if err := vault.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range vault.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// VaultOperatorChanged represents a OperatorChanged event raised by the Vault contract.
type VaultOperatorChanged struct {
	Operator common.Address
	Raw      *types.Log // Blockchain specific contextual infos
}

const VaultOperatorChangedEventName = "OperatorChanged"

// ContractEventName returns the user-defined event name.
func (VaultOperatorChanged) ContractEventName() string {
	return VaultOperatorChangedEventName
}

// UnpackOperatorChangedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event OperatorChanged(address indexed operator)
func (vault *Vault) UnpackOperatorChangedEvent(log *types.Log) (*VaultOperatorChanged, error) {
	event := "OperatorChanged"
	if len(log.Topics) == 0 || log.Topics[0] != vault.abi.Events[event].ID {
		return nil, errors.New("event signature mismatch")
	}
	out := new(VaultOperatorChanged)
	if len(log.Data) > 0 {
		if err := vault.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range vault.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// VaultOwnershipTransferStarted represents a OwnershipTransferStarted event raised by the Vault contract.
type VaultOwnershipTransferStarted struct {
	PreviousOwner common.Address
	NewOwner      common.Address
	Raw           *types.Log // Blockchain specific contextual infos
}

const VaultOwnershipTransferStartedEventName = "OwnershipTransferStarted"

// ContractEventName returns the user-defined event name.
func (VaultOwnershipTransferStarted) ContractEventName() string {
	return VaultOwnershipTransferStartedEventName
}

// UnpackOwnershipTransferStartedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event OwnershipTransferStarted(address indexed previousOwner, address indexed newOwner)
func (vault *Vault) UnpackOwnershipTransferStartedEvent(log *types.Log) (*VaultOwnershipTransferStarted, error) {
	event := "OwnershipTransferStarted"
	if len(log.Topics) == 0 || log.Topics[0] != vault.abi.Events[event].ID {
		return nil, errors.New("event signature mismatch")
	}
	out := new(VaultOwnershipTransferStarted)
	if len(log.Data) > 0 {
		if err := vault.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range vault.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// VaultOwnershipTransferred represents a OwnershipTransferred event raised by the Vault contract.
type VaultOwnershipTransferred struct {
	PreviousOwner common.Address
	NewOwner      common.Address
	Raw           *types.Log // Blockchain specific contextual infos
}

const VaultOwnershipTransferredEventName = "OwnershipTransferred"

// ContractEventName returns the user-defined event name.
func (VaultOwnershipTransferred) ContractEventName() string {
	return VaultOwnershipTransferredEventName
}

// UnpackOwnershipTransferredEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event OwnershipTransferred(address indexed previousOwner, address indexed newOwner)
func (vault *Vault) UnpackOwnershipTransferredEvent(log *types.Log) (*VaultOwnershipTransferred, error) {
	event := "OwnershipTransferred"
	if len(log.Topics) == 0 || log.Topics[0] != vault.abi.Events[event].ID {
		return nil, errors.New("event signature mismatch")
	}
	out := new(VaultOwnershipTransferred)
	if len(log.Data) > 0 {
		if err := vault.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range vault.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// VaultPaused represents a Paused event raised by the Vault contract.
type VaultPaused struct {
	Account common.Address
	Raw     *types.Log // Blockchain specific contextual infos
}

const VaultPausedEventName = "Paused"

// ContractEventName returns the user-defined event name.
func (VaultPaused) ContractEventName() string {
	return VaultPausedEventName
}

// UnpackPausedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Paused(address account)
func (vault *Vault) UnpackPausedEvent(log *types.Log) (*VaultPaused, error) {
	event := "Paused"
	if len(log.Topics) == 0 || log.Topics[0] != vault.abi.Events[event].ID {
		return nil, errors.New("event signature mismatch")
	}
	out := new(VaultPaused)
	if len(log.Data) > 0 {
		if err := vault.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range vault.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// VaultRecorded represents a Recorded event raised by the Vault contract.
type VaultRecorded struct {
	TableId  [16]byte
	Sequence uint64
	Moved    *big.Int
	Raw      *types.Log // Blockchain specific contextual infos
}

const VaultRecordedEventName = "Recorded"

// ContractEventName returns the user-defined event name.
func (VaultRecorded) ContractEventName() string {
	return VaultRecordedEventName
}

// UnpackRecordedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Recorded(bytes16 indexed tableId, uint64 sequence, uint256 moved)
func (vault *Vault) UnpackRecordedEvent(log *types.Log) (*VaultRecorded, error) {
	event := "Recorded"
	if len(log.Topics) == 0 || log.Topics[0] != vault.abi.Events[event].ID {
		return nil, errors.New("event signature mismatch")
	}
	out := new(VaultRecorded)
	if len(log.Data) > 0 {
		if err := vault.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range vault.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// VaultStopped represents a Stopped event raised by the Vault contract.
type VaultStopped struct {
	TableId [16]byte
	Wallet  common.Address
	Raw     *types.Log // Blockchain specific contextual infos
}

const VaultStoppedEventName = "Stopped"

// ContractEventName returns the user-defined event name.
func (VaultStopped) ContractEventName() string {
	return VaultStoppedEventName
}

// UnpackStoppedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Stopped(bytes16 indexed tableId, address indexed wallet)
func (vault *Vault) UnpackStoppedEvent(log *types.Log) (*VaultStopped, error) {
	event := "Stopped"
	if len(log.Topics) == 0 || log.Topics[0] != vault.abi.Events[event].ID {
		return nil, errors.New("event signature mismatch")
	}
	out := new(VaultStopped)
	if len(log.Data) > 0 {
		if err := vault.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range vault.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// VaultTakenBack represents a TakenBack event raised by the Vault contract.
type VaultTakenBack struct {
	IntentId [16]byte
	Raw      *types.Log // Blockchain specific contextual infos
}

const VaultTakenBackEventName = "TakenBack"

// ContractEventName returns the user-defined event name.
func (VaultTakenBack) ContractEventName() string {
	return VaultTakenBackEventName
}

// UnpackTakenBackEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event TakenBack(bytes16 indexed intentId)
func (vault *Vault) UnpackTakenBackEvent(log *types.Log) (*VaultTakenBack, error) {
	event := "TakenBack"
	if len(log.Topics) == 0 || log.Topics[0] != vault.abi.Events[event].ID {
		return nil, errors.New("event signature mismatch")
	}
	out := new(VaultTakenBack)
	if len(log.Data) > 0 {
		if err := vault.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range vault.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// VaultUnpaused represents a Unpaused event raised by the Vault contract.
type VaultUnpaused struct {
	Account common.Address
	Raw     *types.Log // Blockchain specific contextual infos
}

const VaultUnpausedEventName = "Unpaused"

// ContractEventName returns the user-defined event name.
func (VaultUnpaused) ContractEventName() string {
	return VaultUnpausedEventName
}

// UnpackUnpausedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Unpaused(address account)
func (vault *Vault) UnpackUnpausedEvent(log *types.Log) (*VaultUnpaused, error) {
	event := "Unpaused"
	if len(log.Topics) == 0 || log.Topics[0] != vault.abi.Events[event].ID {
		return nil, errors.New("event signature mismatch")
	}
	out := new(VaultUnpaused)
	if len(log.Data) > 0 {
		if err := vault.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range vault.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// UnpackError attempts to decode the provided error data using user-defined
// error definitions.
func (vault *Vault) UnpackError(raw []byte) (any, error) {
	if bytes.Equal(raw[:4], vault.abi.Errors["AddressEmptyCode"].ID.Bytes()[:4]) {
		return vault.UnpackAddressEmptyCodeError(raw[4:])
	}
	if bytes.Equal(raw[:4], vault.abi.Errors["AlreadyDone"].ID.Bytes()[:4]) {
		return vault.UnpackAlreadyDoneError(raw[4:])
	}
	if bytes.Equal(raw[:4], vault.abi.Errors["AlreadyPaid"].ID.Bytes()[:4]) {
		return vault.UnpackAlreadyPaidError(raw[4:])
	}
	if bytes.Equal(raw[:4], vault.abi.Errors["AlreadyRequested"].ID.Bytes()[:4]) {
		return vault.UnpackAlreadyRequestedError(raw[4:])
	}
	if bytes.Equal(raw[:4], vault.abi.Errors["BadAnswerTime"].ID.Bytes()[:4]) {
		return vault.UnpackBadAnswerTimeError(raw[4:])
	}
	if bytes.Equal(raw[:4], vault.abi.Errors["BadLimit"].ID.Bytes()[:4]) {
		return vault.UnpackBadLimitError(raw[4:])
	}
	if bytes.Equal(raw[:4], vault.abi.Errors["BadSequence"].ID.Bytes()[:4]) {
		return vault.UnpackBadSequenceError(raw[4:])
	}
	if bytes.Equal(raw[:4], vault.abi.Errors["BalanceTooSmall"].ID.Bytes()[:4]) {
		return vault.UnpackBalanceTooSmallError(raw[4:])
	}
	if bytes.Equal(raw[:4], vault.abi.Errors["ECDSAInvalidSignature"].ID.Bytes()[:4]) {
		return vault.UnpackECDSAInvalidSignatureError(raw[4:])
	}
	if bytes.Equal(raw[:4], vault.abi.Errors["ECDSAInvalidSignatureLength"].ID.Bytes()[:4]) {
		return vault.UnpackECDSAInvalidSignatureLengthError(raw[4:])
	}
	if bytes.Equal(raw[:4], vault.abi.Errors["ECDSAInvalidSignatureS"].ID.Bytes()[:4]) {
		return vault.UnpackECDSAInvalidSignatureSError(raw[4:])
	}
	if bytes.Equal(raw[:4], vault.abi.Errors["EnforcedPause"].ID.Bytes()[:4]) {
		return vault.UnpackEnforcedPauseError(raw[4:])
	}
	if bytes.Equal(raw[:4], vault.abi.Errors["ExpectedPause"].ID.Bytes()[:4]) {
		return vault.UnpackExpectedPauseError(raw[4:])
	}
	if bytes.Equal(raw[:4], vault.abi.Errors["FailedCall"].ID.Bytes()[:4]) {
		return vault.UnpackFailedCallError(raw[4:])
	}
	if bytes.Equal(raw[:4], vault.abi.Errors["InexactTransfer"].ID.Bytes()[:4]) {
		return vault.UnpackInexactTransferError(raw[4:])
	}
	if bytes.Equal(raw[:4], vault.abi.Errors["InvalidShortString"].ID.Bytes()[:4]) {
		return vault.UnpackInvalidShortStringError(raw[4:])
	}
	if bytes.Equal(raw[:4], vault.abi.Errors["InvitationExpired"].ID.Bytes()[:4]) {
		return vault.UnpackInvitationExpiredError(raw[4:])
	}
	if bytes.Equal(raw[:4], vault.abi.Errors["IsStopped"].ID.Bytes()[:4]) {
		return vault.UnpackIsStoppedError(raw[4:])
	}
	if bytes.Equal(raw[:4], vault.abi.Errors["LengthsDiffer"].ID.Bytes()[:4]) {
		return vault.UnpackLengthsDifferError(raw[4:])
	}
	if bytes.Equal(raw[:4], vault.abi.Errors["NoAccount"].ID.Bytes()[:4]) {
		return vault.UnpackNoAccountError(raw[4:])
	}
	if bytes.Equal(raw[:4], vault.abi.Errors["NoSurplus"].ID.Bytes()[:4]) {
		return vault.UnpackNoSurplusError(raw[4:])
	}
	if bytes.Equal(raw[:4], vault.abi.Errors["NotEmpty"].ID.Bytes()[:4]) {
		return vault.UnpackNotEmptyError(raw[4:])
	}
	if bytes.Equal(raw[:4], vault.abi.Errors["NotInvited"].ID.Bytes()[:4]) {
		return vault.UnpackNotInvitedError(raw[4:])
	}
	if bytes.Equal(raw[:4], vault.abi.Errors["NotOperator"].ID.Bytes()[:4]) {
		return vault.UnpackNotOperatorError(raw[4:])
	}
	if bytes.Equal(raw[:4], vault.abi.Errors["NotPaid"].ID.Bytes()[:4]) {
		return vault.UnpackNotPaidError(raw[4:])
	}
	if bytes.Equal(raw[:4], vault.abi.Errors["NotPayer"].ID.Bytes()[:4]) {
		return vault.UnpackNotPayerError(raw[4:])
	}
	if bytes.Equal(raw[:4], vault.abi.Errors["NotRequested"].ID.Bytes()[:4]) {
		return vault.UnpackNotRequestedError(raw[4:])
	}
	if bytes.Equal(raw[:4], vault.abi.Errors["NotStopped"].ID.Bytes()[:4]) {
		return vault.UnpackNotStoppedError(raw[4:])
	}
	if bytes.Equal(raw[:4], vault.abi.Errors["NothingToLeaveWith"].ID.Bytes()[:4]) {
		return vault.UnpackNothingToLeaveWithError(raw[4:])
	}
	if bytes.Equal(raw[:4], vault.abi.Errors["OverLimit"].ID.Bytes()[:4]) {
		return vault.UnpackOverLimitError(raw[4:])
	}
	if bytes.Equal(raw[:4], vault.abi.Errors["OwnableInvalidOwner"].ID.Bytes()[:4]) {
		return vault.UnpackOwnableInvalidOwnerError(raw[4:])
	}
	if bytes.Equal(raw[:4], vault.abi.Errors["OwnableUnauthorizedAccount"].ID.Bytes()[:4]) {
		return vault.UnpackOwnableUnauthorizedAccountError(raw[4:])
	}
	if bytes.Equal(raw[:4], vault.abi.Errors["PoolTooSmall"].ID.Bytes()[:4]) {
		return vault.UnpackPoolTooSmallError(raw[4:])
	}
	if bytes.Equal(raw[:4], vault.abi.Errors["ReentrancyGuardReentrantCall"].ID.Bytes()[:4]) {
		return vault.UnpackReentrancyGuardReentrantCallError(raw[4:])
	}
	if bytes.Equal(raw[:4], vault.abi.Errors["SafeCastOverflowedIntToUint"].ID.Bytes()[:4]) {
		return vault.UnpackSafeCastOverflowedIntToUintError(raw[4:])
	}
	if bytes.Equal(raw[:4], vault.abi.Errors["SafeCastOverflowedUintDowncast"].ID.Bytes()[:4]) {
		return vault.UnpackSafeCastOverflowedUintDowncastError(raw[4:])
	}
	if bytes.Equal(raw[:4], vault.abi.Errors["SafeCastOverflowedUintToInt"].ID.Bytes()[:4]) {
		return vault.UnpackSafeCastOverflowedUintToIntError(raw[4:])
	}
	if bytes.Equal(raw[:4], vault.abi.Errors["SafeERC20FailedOperation"].ID.Bytes()[:4]) {
		return vault.UnpackSafeERC20FailedOperationError(raw[4:])
	}
	if bytes.Equal(raw[:4], vault.abi.Errors["Shortfall"].ID.Bytes()[:4]) {
		return vault.UnpackShortfallError(raw[4:])
	}
	if bytes.Equal(raw[:4], vault.abi.Errors["StringTooLong"].ID.Bytes()[:4]) {
		return vault.UnpackStringTooLongError(raw[4:])
	}
	if bytes.Equal(raw[:4], vault.abi.Errors["TooEarly"].ID.Bytes()[:4]) {
		return vault.UnpackTooEarlyError(raw[4:])
	}
	if bytes.Equal(raw[:4], vault.abi.Errors["TransferRefused"].ID.Bytes()[:4]) {
		return vault.UnpackTransferRefusedError(raw[4:])
	}
	if bytes.Equal(raw[:4], vault.abi.Errors["WrongSplit"].ID.Bytes()[:4]) {
		return vault.UnpackWrongSplitError(raw[4:])
	}
	if bytes.Equal(raw[:4], vault.abi.Errors["WrongToken"].ID.Bytes()[:4]) {
		return vault.UnpackWrongTokenError(raw[4:])
	}
	if bytes.Equal(raw[:4], vault.abi.Errors["ZeroAddress"].ID.Bytes()[:4]) {
		return vault.UnpackZeroAddressError(raw[4:])
	}
	return nil, errors.New("Unknown error")
}

// VaultAddressEmptyCode represents a AddressEmptyCode error raised by the Vault contract.
type VaultAddressEmptyCode struct {
	Target common.Address
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error AddressEmptyCode(address target)
func VaultAddressEmptyCodeErrorID() common.Hash {
	return common.HexToHash("0x9996b315c842ff135b8fc4a08ad5df1c344efbc03d2687aecc0678050d2aac89")
}

// UnpackAddressEmptyCodeError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error AddressEmptyCode(address target)
func (vault *Vault) UnpackAddressEmptyCodeError(raw []byte) (*VaultAddressEmptyCode, error) {
	out := new(VaultAddressEmptyCode)
	if err := vault.abi.UnpackIntoInterface(out, "AddressEmptyCode", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultAlreadyDone represents a AlreadyDone error raised by the Vault contract.
type VaultAlreadyDone struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error AlreadyDone()
func VaultAlreadyDoneErrorID() common.Hash {
	return common.HexToHash("0xbdb90210f52d8f68ab9dd7668196c96250dc1b15d2e106baa5a9ac4ab6ea0b0a")
}

// UnpackAlreadyDoneError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error AlreadyDone()
func (vault *Vault) UnpackAlreadyDoneError(raw []byte) (*VaultAlreadyDone, error) {
	out := new(VaultAlreadyDone)
	if err := vault.abi.UnpackIntoInterface(out, "AlreadyDone", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultAlreadyPaid represents a AlreadyPaid error raised by the Vault contract.
type VaultAlreadyPaid struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error AlreadyPaid()
func VaultAlreadyPaidErrorID() common.Hash {
	return common.HexToHash("0xd70a0e30487b333782f2cd544d908eaf050a310ba3699c63266f746a8581082d")
}

// UnpackAlreadyPaidError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error AlreadyPaid()
func (vault *Vault) UnpackAlreadyPaidError(raw []byte) (*VaultAlreadyPaid, error) {
	out := new(VaultAlreadyPaid)
	if err := vault.abi.UnpackIntoInterface(out, "AlreadyPaid", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultAlreadyRequested represents a AlreadyRequested error raised by the Vault contract.
type VaultAlreadyRequested struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error AlreadyRequested()
func VaultAlreadyRequestedErrorID() common.Hash {
	return common.HexToHash("0x5303ed829ccc1e89f313fb3b4c5575e67646d4a3fff83679232c09a254472de0")
}

// UnpackAlreadyRequestedError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error AlreadyRequested()
func (vault *Vault) UnpackAlreadyRequestedError(raw []byte) (*VaultAlreadyRequested, error) {
	out := new(VaultAlreadyRequested)
	if err := vault.abi.UnpackIntoInterface(out, "AlreadyRequested", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultBadAnswerTime represents a BadAnswerTime error raised by the Vault contract.
type VaultBadAnswerTime struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error BadAnswerTime()
func VaultBadAnswerTimeErrorID() common.Hash {
	return common.HexToHash("0x3259a4b1302dafb337f109f454d908f7ced7edbe7b8fd5f6a55af2cad1c286a8")
}

// UnpackBadAnswerTimeError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error BadAnswerTime()
func (vault *Vault) UnpackBadAnswerTimeError(raw []byte) (*VaultBadAnswerTime, error) {
	out := new(VaultBadAnswerTime)
	if err := vault.abi.UnpackIntoInterface(out, "BadAnswerTime", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultBadLimit represents a BadLimit error raised by the Vault contract.
type VaultBadLimit struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error BadLimit()
func VaultBadLimitErrorID() common.Hash {
	return common.HexToHash("0x1e0267bbe498f17c50d6b27377caefa27db4c7abe527e407c3e3f08c7617d2c5")
}

// UnpackBadLimitError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error BadLimit()
func (vault *Vault) UnpackBadLimitError(raw []byte) (*VaultBadLimit, error) {
	out := new(VaultBadLimit)
	if err := vault.abi.UnpackIntoInterface(out, "BadLimit", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultBadSequence represents a BadSequence error raised by the Vault contract.
type VaultBadSequence struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error BadSequence()
func VaultBadSequenceErrorID() common.Hash {
	return common.HexToHash("0xb986d7fbabdfc2dd2a3bb4bf1ad92b03f8860c44fd5a21e61c5c83b0f108cce6")
}

// UnpackBadSequenceError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error BadSequence()
func (vault *Vault) UnpackBadSequenceError(raw []byte) (*VaultBadSequence, error) {
	out := new(VaultBadSequence)
	if err := vault.abi.UnpackIntoInterface(out, "BadSequence", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultBalanceTooSmall represents a BalanceTooSmall error raised by the Vault contract.
type VaultBalanceTooSmall struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error BalanceTooSmall()
func VaultBalanceTooSmallErrorID() common.Hash {
	return common.HexToHash("0x7eeff9b6dabc506075b363d43513e71f8ea1b0b53d5df57a70380f590a3389dc")
}

// UnpackBalanceTooSmallError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error BalanceTooSmall()
func (vault *Vault) UnpackBalanceTooSmallError(raw []byte) (*VaultBalanceTooSmall, error) {
	out := new(VaultBalanceTooSmall)
	if err := vault.abi.UnpackIntoInterface(out, "BalanceTooSmall", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultECDSAInvalidSignature represents a ECDSAInvalidSignature error raised by the Vault contract.
type VaultECDSAInvalidSignature struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ECDSAInvalidSignature()
func VaultECDSAInvalidSignatureErrorID() common.Hash {
	return common.HexToHash("0xf645eedf0193584640b6b90cb9477e4c95b98636c148a891d4c0a146dc46e75a")
}

// UnpackECDSAInvalidSignatureError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ECDSAInvalidSignature()
func (vault *Vault) UnpackECDSAInvalidSignatureError(raw []byte) (*VaultECDSAInvalidSignature, error) {
	out := new(VaultECDSAInvalidSignature)
	if err := vault.abi.UnpackIntoInterface(out, "ECDSAInvalidSignature", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultECDSAInvalidSignatureLength represents a ECDSAInvalidSignatureLength error raised by the Vault contract.
type VaultECDSAInvalidSignatureLength struct {
	Length *big.Int
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ECDSAInvalidSignatureLength(uint256 length)
func VaultECDSAInvalidSignatureLengthErrorID() common.Hash {
	return common.HexToHash("0xfce698f7e8e5342cd615f641317bc45fe7e1e4a8b0a14dd1383ff8dc9c41917f")
}

// UnpackECDSAInvalidSignatureLengthError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ECDSAInvalidSignatureLength(uint256 length)
func (vault *Vault) UnpackECDSAInvalidSignatureLengthError(raw []byte) (*VaultECDSAInvalidSignatureLength, error) {
	out := new(VaultECDSAInvalidSignatureLength)
	if err := vault.abi.UnpackIntoInterface(out, "ECDSAInvalidSignatureLength", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultECDSAInvalidSignatureS represents a ECDSAInvalidSignatureS error raised by the Vault contract.
type VaultECDSAInvalidSignatureS struct {
	S [32]byte
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ECDSAInvalidSignatureS(bytes32 s)
func VaultECDSAInvalidSignatureSErrorID() common.Hash {
	return common.HexToHash("0xd78bce0cccb935155ed6428d1c13e50b7f3550fd2b66b9fe266006fea4a5e1eb")
}

// UnpackECDSAInvalidSignatureSError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ECDSAInvalidSignatureS(bytes32 s)
func (vault *Vault) UnpackECDSAInvalidSignatureSError(raw []byte) (*VaultECDSAInvalidSignatureS, error) {
	out := new(VaultECDSAInvalidSignatureS)
	if err := vault.abi.UnpackIntoInterface(out, "ECDSAInvalidSignatureS", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultEnforcedPause represents a EnforcedPause error raised by the Vault contract.
type VaultEnforcedPause struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error EnforcedPause()
func VaultEnforcedPauseErrorID() common.Hash {
	return common.HexToHash("0xd93c0665d6c96d04a8f174024fc4ddd66c250604aff22bbec808de86dd3637e3")
}

// UnpackEnforcedPauseError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error EnforcedPause()
func (vault *Vault) UnpackEnforcedPauseError(raw []byte) (*VaultEnforcedPause, error) {
	out := new(VaultEnforcedPause)
	if err := vault.abi.UnpackIntoInterface(out, "EnforcedPause", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultExpectedPause represents a ExpectedPause error raised by the Vault contract.
type VaultExpectedPause struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ExpectedPause()
func VaultExpectedPauseErrorID() common.Hash {
	return common.HexToHash("0x8dfc202bcfe9a735b559bee70674422512bc5c30f687046ae8778315fb81da44")
}

// UnpackExpectedPauseError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ExpectedPause()
func (vault *Vault) UnpackExpectedPauseError(raw []byte) (*VaultExpectedPause, error) {
	out := new(VaultExpectedPause)
	if err := vault.abi.UnpackIntoInterface(out, "ExpectedPause", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultFailedCall represents a FailedCall error raised by the Vault contract.
type VaultFailedCall struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error FailedCall()
func VaultFailedCallErrorID() common.Hash {
	return common.HexToHash("0xd6bda27508c0fb6d8a39b4b122878dab26f731a7d4e4abe711dd3731899052a4")
}

// UnpackFailedCallError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error FailedCall()
func (vault *Vault) UnpackFailedCallError(raw []byte) (*VaultFailedCall, error) {
	out := new(VaultFailedCall)
	if err := vault.abi.UnpackIntoInterface(out, "FailedCall", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultInexactTransfer represents a InexactTransfer error raised by the Vault contract.
type VaultInexactTransfer struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error InexactTransfer()
func VaultInexactTransferErrorID() common.Hash {
	return common.HexToHash("0xee20c618b66f9a8c331677896d774b21b942db034cca8af12437207852af0954")
}

// UnpackInexactTransferError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error InexactTransfer()
func (vault *Vault) UnpackInexactTransferError(raw []byte) (*VaultInexactTransfer, error) {
	out := new(VaultInexactTransfer)
	if err := vault.abi.UnpackIntoInterface(out, "InexactTransfer", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultInvalidShortString represents a InvalidShortString error raised by the Vault contract.
type VaultInvalidShortString struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error InvalidShortString()
func VaultInvalidShortStringErrorID() common.Hash {
	return common.HexToHash("0xb3512b0c6163e5f0bafab72bb631b9d58cd7a731b082f910338aa21c83d5c274")
}

// UnpackInvalidShortStringError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error InvalidShortString()
func (vault *Vault) UnpackInvalidShortStringError(raw []byte) (*VaultInvalidShortString, error) {
	out := new(VaultInvalidShortString)
	if err := vault.abi.UnpackIntoInterface(out, "InvalidShortString", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultInvitationExpired represents a InvitationExpired error raised by the Vault contract.
type VaultInvitationExpired struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error InvitationExpired()
func VaultInvitationExpiredErrorID() common.Hash {
	return common.HexToHash("0x52928d0321fbdf4dc8fa134157397ebd4e5bd85741afa822804a0b1018c34237")
}

// UnpackInvitationExpiredError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error InvitationExpired()
func (vault *Vault) UnpackInvitationExpiredError(raw []byte) (*VaultInvitationExpired, error) {
	out := new(VaultInvitationExpired)
	if err := vault.abi.UnpackIntoInterface(out, "InvitationExpired", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultIsStopped represents a IsStopped error raised by the Vault contract.
type VaultIsStopped struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error IsStopped()
func VaultIsStoppedErrorID() common.Hash {
	return common.HexToHash("0xd05c7c78f962dbe46683f1c169be478cc180f00b039f7819738cb9c598f97dfc")
}

// UnpackIsStoppedError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error IsStopped()
func (vault *Vault) UnpackIsStoppedError(raw []byte) (*VaultIsStopped, error) {
	out := new(VaultIsStopped)
	if err := vault.abi.UnpackIntoInterface(out, "IsStopped", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultLengthsDiffer represents a LengthsDiffer error raised by the Vault contract.
type VaultLengthsDiffer struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error LengthsDiffer()
func VaultLengthsDifferErrorID() common.Hash {
	return common.HexToHash("0x1083f70995e52aa6eadd8e78b01552af3bdce1e96f03bae604a49b57ccab1ca5")
}

// UnpackLengthsDifferError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error LengthsDiffer()
func (vault *Vault) UnpackLengthsDifferError(raw []byte) (*VaultLengthsDiffer, error) {
	out := new(VaultLengthsDiffer)
	if err := vault.abi.UnpackIntoInterface(out, "LengthsDiffer", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultNoAccount represents a NoAccount error raised by the Vault contract.
type VaultNoAccount struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error NoAccount()
func VaultNoAccountErrorID() common.Hash {
	return common.HexToHash("0xce41882004e58dfa62e0de709d4a8c1fcb3558e526e627aafed70e79d0262d92")
}

// UnpackNoAccountError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error NoAccount()
func (vault *Vault) UnpackNoAccountError(raw []byte) (*VaultNoAccount, error) {
	out := new(VaultNoAccount)
	if err := vault.abi.UnpackIntoInterface(out, "NoAccount", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultNoSurplus represents a NoSurplus error raised by the Vault contract.
type VaultNoSurplus struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error NoSurplus()
func VaultNoSurplusErrorID() common.Hash {
	return common.HexToHash("0xc0ef17d362e5b2844aee259a94e17e9b77017bd75c83b4932129dfc5bdf1c312")
}

// UnpackNoSurplusError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error NoSurplus()
func (vault *Vault) UnpackNoSurplusError(raw []byte) (*VaultNoSurplus, error) {
	out := new(VaultNoSurplus)
	if err := vault.abi.UnpackIntoInterface(out, "NoSurplus", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultNotEmpty represents a NotEmpty error raised by the Vault contract.
type VaultNotEmpty struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error NotEmpty()
func VaultNotEmptyErrorID() common.Hash {
	return common.HexToHash("0x32e787934f82a311f7eab588beede533fb6fa005776c8ff835fd68d5861979b7")
}

// UnpackNotEmptyError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error NotEmpty()
func (vault *Vault) UnpackNotEmptyError(raw []byte) (*VaultNotEmpty, error) {
	out := new(VaultNotEmpty)
	if err := vault.abi.UnpackIntoInterface(out, "NotEmpty", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultNotInvited represents a NotInvited error raised by the Vault contract.
type VaultNotInvited struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error NotInvited()
func VaultNotInvitedErrorID() common.Hash {
	return common.HexToHash("0x779a6f4115dfbc3c50462847468e874b6803cd427f2adfaa9a31634358a940bd")
}

// UnpackNotInvitedError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error NotInvited()
func (vault *Vault) UnpackNotInvitedError(raw []byte) (*VaultNotInvited, error) {
	out := new(VaultNotInvited)
	if err := vault.abi.UnpackIntoInterface(out, "NotInvited", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultNotOperator represents a NotOperator error raised by the Vault contract.
type VaultNotOperator struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error NotOperator()
func VaultNotOperatorErrorID() common.Hash {
	return common.HexToHash("0x7c214f0474e418b49066b523b4b4fdaaeed28f6f33b3f87920010fb4856b27c9")
}

// UnpackNotOperatorError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error NotOperator()
func (vault *Vault) UnpackNotOperatorError(raw []byte) (*VaultNotOperator, error) {
	out := new(VaultNotOperator)
	if err := vault.abi.UnpackIntoInterface(out, "NotOperator", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultNotPaid represents a NotPaid error raised by the Vault contract.
type VaultNotPaid struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error NotPaid()
func VaultNotPaidErrorID() common.Hash {
	return common.HexToHash("0x34e4a710663fb69e50c3e5feb70592086935c286a5b00302af9ecaa85032fac4")
}

// UnpackNotPaidError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error NotPaid()
func (vault *Vault) UnpackNotPaidError(raw []byte) (*VaultNotPaid, error) {
	out := new(VaultNotPaid)
	if err := vault.abi.UnpackIntoInterface(out, "NotPaid", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultNotPayer represents a NotPayer error raised by the Vault contract.
type VaultNotPayer struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error NotPayer()
func VaultNotPayerErrorID() common.Hash {
	return common.HexToHash("0x1435e3579e10b092db185e7a936873b0ea2125e5dd29d24c96c164f37d5e6db0")
}

// UnpackNotPayerError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error NotPayer()
func (vault *Vault) UnpackNotPayerError(raw []byte) (*VaultNotPayer, error) {
	out := new(VaultNotPayer)
	if err := vault.abi.UnpackIntoInterface(out, "NotPayer", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultNotRequested represents a NotRequested error raised by the Vault contract.
type VaultNotRequested struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error NotRequested()
func VaultNotRequestedErrorID() common.Hash {
	return common.HexToHash("0x0252185c49b79836c808993516b03411395a9b6a81973df3397eaa9cd420281b")
}

// UnpackNotRequestedError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error NotRequested()
func (vault *Vault) UnpackNotRequestedError(raw []byte) (*VaultNotRequested, error) {
	out := new(VaultNotRequested)
	if err := vault.abi.UnpackIntoInterface(out, "NotRequested", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultNotStopped represents a NotStopped error raised by the Vault contract.
type VaultNotStopped struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error NotStopped()
func VaultNotStoppedErrorID() common.Hash {
	return common.HexToHash("0xe0c3b99c0d2c678437e84c92784955b0110a9c8fb138bc79b40971e044a23098")
}

// UnpackNotStoppedError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error NotStopped()
func (vault *Vault) UnpackNotStoppedError(raw []byte) (*VaultNotStopped, error) {
	out := new(VaultNotStopped)
	if err := vault.abi.UnpackIntoInterface(out, "NotStopped", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultNothingToLeaveWith represents a NothingToLeaveWith error raised by the Vault contract.
type VaultNothingToLeaveWith struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error NothingToLeaveWith()
func VaultNothingToLeaveWithErrorID() common.Hash {
	return common.HexToHash("0x3168bc824eceb99a0d8425f00fd9a195f62b5595bdb53ef0d6edede592eb0973")
}

// UnpackNothingToLeaveWithError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error NothingToLeaveWith()
func (vault *Vault) UnpackNothingToLeaveWithError(raw []byte) (*VaultNothingToLeaveWith, error) {
	out := new(VaultNothingToLeaveWith)
	if err := vault.abi.UnpackIntoInterface(out, "NothingToLeaveWith", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultOverLimit represents a OverLimit error raised by the Vault contract.
type VaultOverLimit struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error OverLimit()
func VaultOverLimitErrorID() common.Hash {
	return common.HexToHash("0xb92612ed3aca266577a1ff8e6f36b8361b2aa4da4a36df987bc0da99a6a932d7")
}

// UnpackOverLimitError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error OverLimit()
func (vault *Vault) UnpackOverLimitError(raw []byte) (*VaultOverLimit, error) {
	out := new(VaultOverLimit)
	if err := vault.abi.UnpackIntoInterface(out, "OverLimit", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultOwnableInvalidOwner represents a OwnableInvalidOwner error raised by the Vault contract.
type VaultOwnableInvalidOwner struct {
	Owner common.Address
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error OwnableInvalidOwner(address owner)
func VaultOwnableInvalidOwnerErrorID() common.Hash {
	return common.HexToHash("0x1e4fbdf7f3ef8bcaa855599e3abf48b232380f183f08f6f813d9ffa5bd585188")
}

// UnpackOwnableInvalidOwnerError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error OwnableInvalidOwner(address owner)
func (vault *Vault) UnpackOwnableInvalidOwnerError(raw []byte) (*VaultOwnableInvalidOwner, error) {
	out := new(VaultOwnableInvalidOwner)
	if err := vault.abi.UnpackIntoInterface(out, "OwnableInvalidOwner", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultOwnableUnauthorizedAccount represents a OwnableUnauthorizedAccount error raised by the Vault contract.
type VaultOwnableUnauthorizedAccount struct {
	Account common.Address
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error OwnableUnauthorizedAccount(address account)
func VaultOwnableUnauthorizedAccountErrorID() common.Hash {
	return common.HexToHash("0x118cdaa7a341953d1887a2245fd6665d741c67c8c50581daa59e1d03373fa188")
}

// UnpackOwnableUnauthorizedAccountError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error OwnableUnauthorizedAccount(address account)
func (vault *Vault) UnpackOwnableUnauthorizedAccountError(raw []byte) (*VaultOwnableUnauthorizedAccount, error) {
	out := new(VaultOwnableUnauthorizedAccount)
	if err := vault.abi.UnpackIntoInterface(out, "OwnableUnauthorizedAccount", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultPoolTooSmall represents a PoolTooSmall error raised by the Vault contract.
type VaultPoolTooSmall struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error PoolTooSmall()
func VaultPoolTooSmallErrorID() common.Hash {
	return common.HexToHash("0x379b8ab5c2226b5d6a91466be64660ca2ef875efde9594993bd3b3790ff732f7")
}

// UnpackPoolTooSmallError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error PoolTooSmall()
func (vault *Vault) UnpackPoolTooSmallError(raw []byte) (*VaultPoolTooSmall, error) {
	out := new(VaultPoolTooSmall)
	if err := vault.abi.UnpackIntoInterface(out, "PoolTooSmall", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultReentrancyGuardReentrantCall represents a ReentrancyGuardReentrantCall error raised by the Vault contract.
type VaultReentrancyGuardReentrantCall struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ReentrancyGuardReentrantCall()
func VaultReentrancyGuardReentrantCallErrorID() common.Hash {
	return common.HexToHash("0x3ee5aeb571de7fc460830b4d0017439a1ca56fb0bc39062227ade4fe4a24c1ca")
}

// UnpackReentrancyGuardReentrantCallError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ReentrancyGuardReentrantCall()
func (vault *Vault) UnpackReentrancyGuardReentrantCallError(raw []byte) (*VaultReentrancyGuardReentrantCall, error) {
	out := new(VaultReentrancyGuardReentrantCall)
	if err := vault.abi.UnpackIntoInterface(out, "ReentrancyGuardReentrantCall", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultSafeCastOverflowedIntToUint represents a SafeCastOverflowedIntToUint error raised by the Vault contract.
type VaultSafeCastOverflowedIntToUint struct {
	Value *big.Int
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error SafeCastOverflowedIntToUint(int256 value)
func VaultSafeCastOverflowedIntToUintErrorID() common.Hash {
	return common.HexToHash("0xa8ce4432b175c373e5f41aba830358e5361584f628450fd436c066323ad91ac2")
}

// UnpackSafeCastOverflowedIntToUintError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error SafeCastOverflowedIntToUint(int256 value)
func (vault *Vault) UnpackSafeCastOverflowedIntToUintError(raw []byte) (*VaultSafeCastOverflowedIntToUint, error) {
	out := new(VaultSafeCastOverflowedIntToUint)
	if err := vault.abi.UnpackIntoInterface(out, "SafeCastOverflowedIntToUint", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultSafeCastOverflowedUintDowncast represents a SafeCastOverflowedUintDowncast error raised by the Vault contract.
type VaultSafeCastOverflowedUintDowncast struct {
	Bits  uint8
	Value *big.Int
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error SafeCastOverflowedUintDowncast(uint8 bits, uint256 value)
func VaultSafeCastOverflowedUintDowncastErrorID() common.Hash {
	return common.HexToHash("0x6dfcc6503a32754ce7a89698e18201fc5294fd4aad43edefee786f88423b1a12")
}

// UnpackSafeCastOverflowedUintDowncastError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error SafeCastOverflowedUintDowncast(uint8 bits, uint256 value)
func (vault *Vault) UnpackSafeCastOverflowedUintDowncastError(raw []byte) (*VaultSafeCastOverflowedUintDowncast, error) {
	out := new(VaultSafeCastOverflowedUintDowncast)
	if err := vault.abi.UnpackIntoInterface(out, "SafeCastOverflowedUintDowncast", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultSafeCastOverflowedUintToInt represents a SafeCastOverflowedUintToInt error raised by the Vault contract.
type VaultSafeCastOverflowedUintToInt struct {
	Value *big.Int
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error SafeCastOverflowedUintToInt(uint256 value)
func VaultSafeCastOverflowedUintToIntErrorID() common.Hash {
	return common.HexToHash("0x24775e0629ae69d78c11bae050651b81820407f300ff750ff2be51e4ce75c37f")
}

// UnpackSafeCastOverflowedUintToIntError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error SafeCastOverflowedUintToInt(uint256 value)
func (vault *Vault) UnpackSafeCastOverflowedUintToIntError(raw []byte) (*VaultSafeCastOverflowedUintToInt, error) {
	out := new(VaultSafeCastOverflowedUintToInt)
	if err := vault.abi.UnpackIntoInterface(out, "SafeCastOverflowedUintToInt", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultSafeERC20FailedOperation represents a SafeERC20FailedOperation error raised by the Vault contract.
type VaultSafeERC20FailedOperation struct {
	Token common.Address
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error SafeERC20FailedOperation(address token)
func VaultSafeERC20FailedOperationErrorID() common.Hash {
	return common.HexToHash("0x5274afe73c98b4749fc91ffae6b7b574e7842cb2144a159e9377a5f20b32edf9")
}

// UnpackSafeERC20FailedOperationError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error SafeERC20FailedOperation(address token)
func (vault *Vault) UnpackSafeERC20FailedOperationError(raw []byte) (*VaultSafeERC20FailedOperation, error) {
	out := new(VaultSafeERC20FailedOperation)
	if err := vault.abi.UnpackIntoInterface(out, "SafeERC20FailedOperation", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultShortfall represents a Shortfall error raised by the Vault contract.
type VaultShortfall struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error Shortfall()
func VaultShortfallErrorID() common.Hash {
	return common.HexToHash("0x44359c6d0cf34b63bfcb75e3378f52274d197156f0b5aeb7af185e9cf90c05f1")
}

// UnpackShortfallError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error Shortfall()
func (vault *Vault) UnpackShortfallError(raw []byte) (*VaultShortfall, error) {
	out := new(VaultShortfall)
	if err := vault.abi.UnpackIntoInterface(out, "Shortfall", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultStringTooLong represents a StringTooLong error raised by the Vault contract.
type VaultStringTooLong struct {
	Str string
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error StringTooLong(string str)
func VaultStringTooLongErrorID() common.Hash {
	return common.HexToHash("0x305a27a93f8e33b7392df0a0f91d6fc63847395853c45991eec52dbf24d72381")
}

// UnpackStringTooLongError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error StringTooLong(string str)
func (vault *Vault) UnpackStringTooLongError(raw []byte) (*VaultStringTooLong, error) {
	out := new(VaultStringTooLong)
	if err := vault.abi.UnpackIntoInterface(out, "StringTooLong", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultTooEarly represents a TooEarly error raised by the Vault contract.
type VaultTooEarly struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error TooEarly()
func VaultTooEarlyErrorID() common.Hash {
	return common.HexToHash("0x085de625ed51bbce95c12627fc263453b8d214878d184bd1eaa2cc357a507a30")
}

// UnpackTooEarlyError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error TooEarly()
func (vault *Vault) UnpackTooEarlyError(raw []byte) (*VaultTooEarly, error) {
	out := new(VaultTooEarly)
	if err := vault.abi.UnpackIntoInterface(out, "TooEarly", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultTransferRefused represents a TransferRefused error raised by the Vault contract.
type VaultTransferRefused struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error TransferRefused()
func VaultTransferRefusedErrorID() common.Hash {
	return common.HexToHash("0x7b7a8ab40f0977ec39f50c9a3cc7b4ec434b383c65fd6988d33bc5c30bf321f1")
}

// UnpackTransferRefusedError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error TransferRefused()
func (vault *Vault) UnpackTransferRefusedError(raw []byte) (*VaultTransferRefused, error) {
	out := new(VaultTransferRefused)
	if err := vault.abi.UnpackIntoInterface(out, "TransferRefused", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultWrongSplit represents a WrongSplit error raised by the Vault contract.
type VaultWrongSplit struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error WrongSplit()
func VaultWrongSplitErrorID() common.Hash {
	return common.HexToHash("0x7c0715b48f6d04f2273b85d57a9f7e9d6a55f6691b46de312f1827ca92abe413")
}

// UnpackWrongSplitError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error WrongSplit()
func (vault *Vault) UnpackWrongSplitError(raw []byte) (*VaultWrongSplit, error) {
	out := new(VaultWrongSplit)
	if err := vault.abi.UnpackIntoInterface(out, "WrongSplit", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultWrongToken represents a WrongToken error raised by the Vault contract.
type VaultWrongToken struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error WrongToken()
func VaultWrongTokenErrorID() common.Hash {
	return common.HexToHash("0xa0f3feeaabce3a017a67268f2958fa4f59faff4f1ee587bd19266dff1c4ad552")
}

// UnpackWrongTokenError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error WrongToken()
func (vault *Vault) UnpackWrongTokenError(raw []byte) (*VaultWrongToken, error) {
	out := new(VaultWrongToken)
	if err := vault.abi.UnpackIntoInterface(out, "WrongToken", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultZeroAddress represents a ZeroAddress error raised by the Vault contract.
type VaultZeroAddress struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ZeroAddress()
func VaultZeroAddressErrorID() common.Hash {
	return common.HexToHash("0xd92e233df2717d4a40030e20904abd27b68fcbeede117eaaccbbdac9618c8c73")
}

// UnpackZeroAddressError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ZeroAddress()
func (vault *Vault) UnpackZeroAddressError(raw []byte) (*VaultZeroAddress, error) {
	out := new(VaultZeroAddress)
	if err := vault.abi.UnpackIntoInterface(out, "ZeroAddress", raw); err != nil {
		return nil, err
	}
	return out, nil
}
