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

// TestTokenMetaData contains all meta data concerning the TestToken contract.
var TestTokenMetaData = bind.MetaData{
	ABI: "[{\"type\":\"function\",\"name\":\"allowance\",\"inputs\":[{\"name\":\"owner\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"spender\",\"type\":\"address\",\"internalType\":\"address\"}],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"approve\",\"inputs\":[{\"name\":\"spender\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"value\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"outputs\":[{\"name\":\"\",\"type\":\"bool\",\"internalType\":\"bool\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"balanceOf\",\"inputs\":[{\"name\":\"account\",\"type\":\"address\",\"internalType\":\"address\"}],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"blocked\",\"inputs\":[{\"name\":\"\",\"type\":\"address\",\"internalType\":\"address\"}],\"outputs\":[{\"name\":\"\",\"type\":\"bool\",\"internalType\":\"bool\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"decimals\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint8\",\"internalType\":\"uint8\"}],\"stateMutability\":\"pure\"},{\"type\":\"function\",\"name\":\"mint\",\"inputs\":[{\"name\":\"to\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"amount\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"name\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"string\",\"internalType\":\"string\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"setBlocked\",\"inputs\":[{\"name\":\"account\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"isBlocked\",\"type\":\"bool\",\"internalType\":\"bool\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"symbol\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"string\",\"internalType\":\"string\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"totalSupply\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"transfer\",\"inputs\":[{\"name\":\"to\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"value\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"outputs\":[{\"name\":\"\",\"type\":\"bool\",\"internalType\":\"bool\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"transferFrom\",\"inputs\":[{\"name\":\"from\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"to\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"value\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"outputs\":[{\"name\":\"\",\"type\":\"bool\",\"internalType\":\"bool\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"event\",\"name\":\"Approval\",\"inputs\":[{\"name\":\"owner\",\"type\":\"address\",\"indexed\":true,\"internalType\":\"address\"},{\"name\":\"spender\",\"type\":\"address\",\"indexed\":true,\"internalType\":\"address\"},{\"name\":\"value\",\"type\":\"uint256\",\"indexed\":false,\"internalType\":\"uint256\"}],\"anonymous\":false},{\"type\":\"event\",\"name\":\"Transfer\",\"inputs\":[{\"name\":\"from\",\"type\":\"address\",\"indexed\":true,\"internalType\":\"address\"},{\"name\":\"to\",\"type\":\"address\",\"indexed\":true,\"internalType\":\"address\"},{\"name\":\"value\",\"type\":\"uint256\",\"indexed\":false,\"internalType\":\"uint256\"}],\"anonymous\":false},{\"type\":\"error\",\"name\":\"Blocked\",\"inputs\":[{\"name\":\"account\",\"type\":\"address\",\"internalType\":\"address\"}]},{\"type\":\"error\",\"name\":\"ERC20InsufficientAllowance\",\"inputs\":[{\"name\":\"spender\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"allowance\",\"type\":\"uint256\",\"internalType\":\"uint256\"},{\"name\":\"needed\",\"type\":\"uint256\",\"internalType\":\"uint256\"}]},{\"type\":\"error\",\"name\":\"ERC20InsufficientBalance\",\"inputs\":[{\"name\":\"sender\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"balance\",\"type\":\"uint256\",\"internalType\":\"uint256\"},{\"name\":\"needed\",\"type\":\"uint256\",\"internalType\":\"uint256\"}]},{\"type\":\"error\",\"name\":\"ERC20InvalidApprover\",\"inputs\":[{\"name\":\"approver\",\"type\":\"address\",\"internalType\":\"address\"}]},{\"type\":\"error\",\"name\":\"ERC20InvalidReceiver\",\"inputs\":[{\"name\":\"receiver\",\"type\":\"address\",\"internalType\":\"address\"}]},{\"type\":\"error\",\"name\":\"ERC20InvalidSender\",\"inputs\":[{\"name\":\"sender\",\"type\":\"address\",\"internalType\":\"address\"}]},{\"type\":\"error\",\"name\":\"ERC20InvalidSpender\",\"inputs\":[{\"name\":\"spender\",\"type\":\"address\",\"internalType\":\"address\"}]}]",
	ID:  "TestToken",
	Bin: "0x608060405234801561000f575f5ffd5b50604051806040016040528060128152602001712834ba3137b9b9902a32b9ba102a37b5b2b760711b81525060405180604001604052806004815260200163151154d560e21b8152508160039081610067919061011f565b506004610074828261011f565b5050506101dd565b634e487b7160e01b5f52604160045260245ffd5b600181811c908216806100a457607f821691505b6020821081036100c257634e487b7160e01b5f52602260045260245ffd5b50919050565b601f82111561011a578282111561011a57805f5260205f20601f840160051c60208510156100f357505f5b90810190601f840160051c035f5b81811015610116575f83820155600101610101565b5050505b505050565b81516001600160401b038111156101385761013861007c565b61014c816101468454610090565b846100c8565b6020601f82116001811461017e575f83156101675750848201515b5f19600385901b1c1916600184901b1784556101d6565b5f84815260208120601f198516915b828110156101ad578785015182556020948501946001909201910161018d565b50848210156101ca57868401515f19600387901b60f8161c191681555b505060018360011b0184555b5050505050565b61085b806101ea5f395ff3fe608060405234801561000f575f5ffd5b50600436106100b0575f3560e01c806340c10f191161006e57806340c10f191461016357806370a082311461017657806395d89b411461019e578063a9059cbb146101a6578063dd62ed3e146101b9578063e5962195146101f1575f5ffd5b80620af2a1146100b457806306fdde03146100ee578063095ea7b31461010c57806318160ddd1461012f57806323b872dd14610141578063313ce56714610154575b5f5ffd5b6100ec6100c23660046106d6565b6001600160a01b03919091165f908152600560205260409020805460ff1916911515919091179055565b005b6100f6610213565b604051610103919061070f565b60405180910390f35b61011f61011a366004610744565b6102a3565b6040519015158152602001610103565b6002545b604051908152602001610103565b61011f61014f36600461076c565b6102bc565b60405160068152602001610103565b6100ec610171366004610744565b6102df565b6101336101843660046107a6565b6001600160a01b03165f9081526020819052604090205490565b6100f66102ed565b61011f6101b4366004610744565b6102fc565b6101336101c73660046107c6565b6001600160a01b039182165f90815260016020908152604080832093909416825291909152205490565b61011f6101ff3660046107a6565b60056020525f908152604090205460ff1681565b606060038054610222906107f7565b80601f016020809104026020016040519081016040528092919081815260200182805461024e906107f7565b80156102995780601f1061027057610100808354040283529160200191610299565b820191905f5260205f20905b81548152906001019060200180831161027c57829003601f168201915b5050505050905090565b5f336102b0818585610309565b60019150505b92915050565b5f336102c985828561031b565b6102d485858561039c565b506001949350505050565b6102e982826103f9565b5050565b606060048054610222906107f7565b5f336102b081858561039c565b610316838383600161042d565b505050565b6001600160a01b038381165f908152600160209081526040808320938616835292905220545f19811015610396578181101561038857604051637dc7a0d960e11b81526001600160a01b038416600482015260248101829052604481018390526064015b60405180910390fd5b61039684848484035f61042d565b50505050565b6001600160a01b0383166103c557604051634b637e8f60e11b81525f600482015260240161037f565b6001600160a01b0382166103ee5760405163ec442f0560e01b81525f600482015260240161037f565b6103168383836104ff565b6001600160a01b0382166104225760405163ec442f0560e01b81525f600482015260240161037f565b6102e95f83836104ff565b6001600160a01b0384166104565760405163e602df0560e01b81525f600482015260240161037f565b6001600160a01b03831661047f57604051634a1406b160e11b81525f600482015260240161037f565b6001600160a01b038085165f908152600160209081526040808320938716835292905220829055801561039657826001600160a01b0316846001600160a01b03167f8c5be1e5ebec7d5bd14f71427d1e84f3dd0314c0f7b2291e5b200ac8c7c3b925846040516104f191815260200190565b60405180910390a350505050565b6001600160a01b0383165f90815260056020526040902054839060ff1615610546576040516375e91ce760e01b81526001600160a01b03909116600482015260240161037f565b506001600160a01b0382165f90815260056020526040902054829060ff161561058e576040516375e91ce760e01b81526001600160a01b03909116600482015260240161037f565b506103168383836001600160a01b0383166105bf578060025f8282546105b4919061082f565b9091555061062f9050565b6001600160a01b0383165f90815260208190526040902054818110156106115760405163391434e360e21b81526001600160a01b0385166004820152602481018290526044810183905260640161037f565b6001600160a01b0384165f9081526020819052604090209082900390555b6001600160a01b03821661064b57600280548290039055610669565b6001600160a01b0382165f9081526020819052604090208054820190555b816001600160a01b0316836001600160a01b03167fddf252ad1be2c89b69c2b068fc378daa952ba7f163c4a11628f55a4df523b3ef836040516106ae91815260200190565b60405180910390a3505050565b80356001600160a01b03811681146106d1575f5ffd5b919050565b5f5f604083850312156106e7575f5ffd5b6106f0836106bb565b915060208301358015158114610704575f5ffd5b809150509250929050565b602081525f82518060208401528060208501604085015e5f604082850101526040601f19601f83011684010191505092915050565b5f5f60408385031215610755575f5ffd5b61075e836106bb565b946020939093013593505050565b5f5f5f6060848603121561077e575f5ffd5b610787846106bb565b9250610795602085016106bb565b929592945050506040919091013590565b5f602082840312156107b6575f5ffd5b6107bf826106bb565b9392505050565b5f5f604083850312156107d7575f5ffd5b6107e0836106bb565b91506107ee602084016106bb565b90509250929050565b600181811c9082168061080b57607f821691505b60208210810361082957634e487b7160e01b5f52602260045260245ffd5b50919050565b808201808211156102b657634e487b7160e01b5f52601160045260245ffdfea164736f6c6343000825000a",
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

// VaultMetaData contains all meta data concerning the Vault contract.
var VaultMetaData = bind.MetaData{
	ABI: "[{\"type\":\"constructor\",\"inputs\":[{\"name\":\"asset_\",\"type\":\"address\",\"internalType\":\"contractIERC20\"},{\"name\":\"owner_\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"operator_\",\"type\":\"address\",\"internalType\":\"address\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"acceptDeposit\",\"inputs\":[{\"name\":\"operationId\",\"type\":\"bytes32\",\"internalType\":\"bytes32\"},{\"name\":\"intentId\",\"type\":\"bytes16\",\"internalType\":\"bytes16\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"acceptOwnership\",\"inputs\":[],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"accumulatedRake\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"areDone\",\"inputs\":[{\"name\":\"operationIds\",\"type\":\"bytes32[]\",\"internalType\":\"bytes32[]\"}],\"outputs\":[{\"name\":\"answers\",\"type\":\"bool[]\",\"internalType\":\"bool[]\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"asset\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\",\"internalType\":\"contractIERC20\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"claim\",\"inputs\":[],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"claimable\",\"inputs\":[{\"name\":\"payee\",\"type\":\"address\",\"internalType\":\"address\"}],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"claimedAhead\",\"inputs\":[{\"name\":\"payee\",\"type\":\"address\",\"internalType\":\"address\"}],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"closeTable\",\"inputs\":[{\"name\":\"operationId\",\"type\":\"bytes32\",\"internalType\":\"bytes32\"},{\"name\":\"tableId\",\"type\":\"bytes16\",\"internalType\":\"bytes16\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"collectRake\",\"inputs\":[{\"name\":\"operationId\",\"type\":\"bytes32\",\"internalType\":\"bytes32\"},{\"name\":\"tableId\",\"type\":\"bytes16\",\"internalType\":\"bytes16\"},{\"name\":\"amount\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"deposit\",\"inputs\":[{\"name\":\"intentId\",\"type\":\"bytes16\",\"internalType\":\"bytes16\"},{\"name\":\"tableId\",\"type\":\"bytes16\",\"internalType\":\"bytes16\"},{\"name\":\"amount\",\"type\":\"uint256\",\"internalType\":\"uint256\"},{\"name\":\"invitation\",\"type\":\"bytes\",\"internalType\":\"bytes\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"deposits\",\"inputs\":[{\"name\":\"intentId\",\"type\":\"bytes16\",\"internalType\":\"bytes16\"}],\"outputs\":[{\"name\":\"payer\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"tableId\",\"type\":\"bytes16\",\"internalType\":\"bytes16\"},{\"name\":\"waiting\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"done\",\"inputs\":[{\"name\":\"operationId\",\"type\":\"bytes32\",\"internalType\":\"bytes32\"}],\"outputs\":[{\"name\":\"\",\"type\":\"bool\",\"internalType\":\"bool\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"eip712Domain\",\"inputs\":[],\"outputs\":[{\"name\":\"fields\",\"type\":\"bytes1\",\"internalType\":\"bytes1\"},{\"name\":\"name\",\"type\":\"string\",\"internalType\":\"string\"},{\"name\":\"version\",\"type\":\"string\",\"internalType\":\"string\"},{\"name\":\"chainId\",\"type\":\"uint256\",\"internalType\":\"uint256\"},{\"name\":\"verifyingContract\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"salt\",\"type\":\"bytes32\",\"internalType\":\"bytes32\"},{\"name\":\"extensions\",\"type\":\"uint256[]\",\"internalType\":\"uint256[]\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"hold\",\"inputs\":[{\"name\":\"operationId\",\"type\":\"bytes32\",\"internalType\":\"bytes32\"},{\"name\":\"tableId\",\"type\":\"bytes16\",\"internalType\":\"bytes16\"},{\"name\":\"amount\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"holds\",\"inputs\":[{\"name\":\"holdId\",\"type\":\"bytes32\",\"internalType\":\"bytes32\"}],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"multicall\",\"inputs\":[{\"name\":\"data\",\"type\":\"bytes[]\",\"internalType\":\"bytes[]\"}],\"outputs\":[{\"name\":\"results\",\"type\":\"bytes[]\",\"internalType\":\"bytes[]\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"operator\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\",\"internalType\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"owner\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\",\"internalType\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"payClaim\",\"inputs\":[{\"name\":\"operationId\",\"type\":\"bytes32\",\"internalType\":\"bytes32\"},{\"name\":\"player\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"amount\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"pendingOwner\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\",\"internalType\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"prepareEscape\",\"inputs\":[{\"name\":\"operationId\",\"type\":\"bytes32\",\"internalType\":\"bytes32\"},{\"name\":\"tableId\",\"type\":\"bytes16\",\"internalType\":\"bytes16\"},{\"name\":\"rake\",\"type\":\"uint256\",\"internalType\":\"uint256\"},{\"name\":\"unseated\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"releaseHold\",\"inputs\":[{\"name\":\"operationId\",\"type\":\"bytes32\",\"internalType\":\"bytes32\"},{\"name\":\"holdId\",\"type\":\"bytes32\",\"internalType\":\"bytes32\"},{\"name\":\"players\",\"type\":\"address[]\",\"internalType\":\"address[]\"},{\"name\":\"amounts\",\"type\":\"uint256[]\",\"internalType\":\"uint256[]\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"renounceOwnership\",\"inputs\":[],\"outputs\":[],\"stateMutability\":\"pure\"},{\"type\":\"function\",\"name\":\"returnDeposit\",\"inputs\":[{\"name\":\"operationId\",\"type\":\"bytes32\",\"internalType\":\"bytes32\"},{\"name\":\"intentId\",\"type\":\"bytes16\",\"internalType\":\"bytes16\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"setAside\",\"inputs\":[{\"name\":\"operationId\",\"type\":\"bytes32\",\"internalType\":\"bytes32\"},{\"name\":\"tableId\",\"type\":\"bytes16\",\"internalType\":\"bytes16\"},{\"name\":\"player\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"amount\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"setOperator\",\"inputs\":[{\"name\":\"operator_\",\"type\":\"address\",\"internalType\":\"address\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"settle\",\"inputs\":[{\"name\":\"operationId\",\"type\":\"bytes32\",\"internalType\":\"bytes32\"},{\"name\":\"tableId\",\"type\":\"bytes16\",\"internalType\":\"bytes16\"},{\"name\":\"player\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"amount\",\"type\":\"uint256\",\"internalType\":\"uint256\"},{\"name\":\"rake\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"tableEscape\",\"inputs\":[{\"name\":\"tableId\",\"type\":\"bytes16\",\"internalType\":\"bytes16\"},{\"name\":\"players\",\"type\":\"address[]\",\"internalType\":\"address[]\"},{\"name\":\"amounts\",\"type\":\"uint256[]\",\"internalType\":\"uint256[]\"},{\"name\":\"token\",\"type\":\"address\",\"internalType\":\"address\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"tables\",\"inputs\":[{\"name\":\"tableId\",\"type\":\"bytes16\",\"internalType\":\"bytes16\"}],\"outputs\":[{\"name\":\"pool\",\"type\":\"uint256\",\"internalType\":\"uint256\"},{\"name\":\"settledRake\",\"type\":\"uint256\",\"internalType\":\"uint256\"},{\"name\":\"collectedRake\",\"type\":\"uint256\",\"internalType\":\"uint256\"},{\"name\":\"unseated\",\"type\":\"uint256\",\"internalType\":\"uint256\"},{\"name\":\"status\",\"type\":\"uint8\",\"internalType\":\"enumVault.Status\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"transferOwnership\",\"inputs\":[{\"name\":\"newOwner\",\"type\":\"address\",\"internalType\":\"address\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"event\",\"name\":\"Credited\",\"inputs\":[{\"name\":\"payee\",\"type\":\"address\",\"indexed\":true,\"internalType\":\"address\"},{\"name\":\"amount\",\"type\":\"uint256\",\"indexed\":false,\"internalType\":\"uint256\"}],\"anonymous\":false},{\"type\":\"event\",\"name\":\"Deposited\",\"inputs\":[{\"name\":\"intentId\",\"type\":\"bytes16\",\"indexed\":true,\"internalType\":\"bytes16\"},{\"name\":\"tableId\",\"type\":\"bytes16\",\"indexed\":true,\"internalType\":\"bytes16\"},{\"name\":\"payer\",\"type\":\"address\",\"indexed\":true,\"internalType\":\"address\"},{\"name\":\"amount\",\"type\":\"uint256\",\"indexed\":false,\"internalType\":\"uint256\"}],\"anonymous\":false},{\"type\":\"event\",\"name\":\"Done\",\"inputs\":[{\"name\":\"operationId\",\"type\":\"bytes32\",\"indexed\":true,\"internalType\":\"bytes32\"}],\"anonymous\":false},{\"type\":\"event\",\"name\":\"EIP712DomainChanged\",\"inputs\":[],\"anonymous\":false},{\"type\":\"event\",\"name\":\"Ended\",\"inputs\":[{\"name\":\"tableId\",\"type\":\"bytes16\",\"indexed\":true,\"internalType\":\"bytes16\"},{\"name\":\"status\",\"type\":\"uint8\",\"indexed\":false,\"internalType\":\"enumVault.Status\"}],\"anonymous\":false},{\"type\":\"event\",\"name\":\"OperatorChanged\",\"inputs\":[{\"name\":\"operator\",\"type\":\"address\",\"indexed\":true,\"internalType\":\"address\"}],\"anonymous\":false},{\"type\":\"event\",\"name\":\"OwnershipTransferStarted\",\"inputs\":[{\"name\":\"previousOwner\",\"type\":\"address\",\"indexed\":true,\"internalType\":\"address\"},{\"name\":\"newOwner\",\"type\":\"address\",\"indexed\":true,\"internalType\":\"address\"}],\"anonymous\":false},{\"type\":\"event\",\"name\":\"OwnershipTransferred\",\"inputs\":[{\"name\":\"previousOwner\",\"type\":\"address\",\"indexed\":true,\"internalType\":\"address\"},{\"name\":\"newOwner\",\"type\":\"address\",\"indexed\":true,\"internalType\":\"address\"}],\"anonymous\":false},{\"type\":\"error\",\"name\":\"AddressEmptyCode\",\"inputs\":[{\"name\":\"target\",\"type\":\"address\",\"internalType\":\"address\"}]},{\"type\":\"error\",\"name\":\"AlreadyDone\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"AlreadyEscaped\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"AlreadyPaid\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"ClaimTooSmall\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"ECDSAInvalidSignature\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"ECDSAInvalidSignatureLength\",\"inputs\":[{\"name\":\"length\",\"type\":\"uint256\",\"internalType\":\"uint256\"}]},{\"type\":\"error\",\"name\":\"ECDSAInvalidSignatureS\",\"inputs\":[{\"name\":\"s\",\"type\":\"bytes32\",\"internalType\":\"bytes32\"}]},{\"type\":\"error\",\"name\":\"FailedCall\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"InexactTransfer\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"InvalidShortString\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"NoSuchHold\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"NotEmpty\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"NotInvited\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"NotOperator\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"NotPaid\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"OwnableInvalidOwner\",\"inputs\":[{\"name\":\"owner\",\"type\":\"address\",\"internalType\":\"address\"}]},{\"type\":\"error\",\"name\":\"OwnableUnauthorizedAccount\",\"inputs\":[{\"name\":\"account\",\"type\":\"address\",\"internalType\":\"address\"}]},{\"type\":\"error\",\"name\":\"PoolTooSmall\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"ReentrancyGuardReentrantCall\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"SafeERC20FailedOperation\",\"inputs\":[{\"name\":\"token\",\"type\":\"address\",\"internalType\":\"address\"}]},{\"type\":\"error\",\"name\":\"StringTooLong\",\"inputs\":[{\"name\":\"str\",\"type\":\"string\",\"internalType\":\"string\"}]},{\"type\":\"error\",\"name\":\"TransferRefused\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"WrongSplit\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"WrongToken\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"ZeroAddress\",\"inputs\":[]}]",
	ID:  "Vault",
	Bin: "0x610180604052348015610010575f5ffd5b5060405161276738038061276783398101604081905261002f916102bf565b604080518082018252600d81526c141a5d189bdcdcc815985d5b1d609a1b602080830191909152825180840190935260018352603160f81b9083015290836001600160a01b03811661009b57604051631e4fbdf760e01b81525f60048201526024015b60405180910390fd5b6100a481610193565b506100ae826101af565b610120526100bb816101af565b61014052815160208084019190912060e052815190820120610100524660a05261014760e05161010051604080517f8b73c3c69bb8fe3d512ecc4cf759cc79239f7b179b0ffacaa9a75d522b39400f60208201529081019290925260608201524660808201523060a08201525f9060c00160405160208183030381529060405280519060200120905090565b60805250503060c05260017f9b779b17422d0df92223018b32b4d1fa46e071723d6817e2486d003becc55f00556001600160a01b0383166101605261018b816101ec565b505050610364565b600180546001600160a01b03191690556101ac8161025c565b50565b5f5f829050601f815111156101d9578260405163305a27a960e01b81526004016100929190610309565b80516101e48261033e565b179392505050565b6001600160a01b0381166102135760405163d92e233d60e01b815260040160405180910390fd5b600480546001600160a01b0319166001600160a01b0383169081179091556040517f4721129e0e676ed6a92909bb24e853ccdd63ad72280cc2e974e38e480e0e6e54905f90a250565b5f80546001600160a01b038381166001600160a01b0319831681178455604051919092169283917f8be0079c531659141344cd1fd0a4f28419497f9722a3daafe3b4186f6b6457e09190a35050565b6001600160a01b03811681146101ac575f5ffd5b5f5f5f606084860312156102d1575f5ffd5b83516102dc816102ab565b60208501519093506102ed816102ab565b60408501519092506102fe816102ab565b809150509250925092565b602081525f82518060208401528060208501604085015e5f604082850101526040601f19601f83011684010191505092915050565b8051602080830151919081101561035e575f198160200360031b1b821691505b50919050565b60805160a05160c05160e051610100516101205161014051610160516123856103e25f395f818161029501528181610d4801528181610dc801528181610e0f01528181610f75015261135701525f6114c101525f61149101525f6119a001525f61197801525f6118d301525f6118fd01525f61192701526123855ff3fe608060405234801561000f575f5ffd5b50600436106101dc575f3560e01c80637175a3c211610109578063bb08993c1161009e578063d420456e1161006e578063d420456e146104f0578063e30c397814610503578063f2fde38b14610514578063f31d110a14610527575f5ffd5b8063bb08993c146104a4578063c86346c8146104b7578063cc495773146104ca578063cf6bc817146104dd575f5ffd5b8063a2c5d43f116100d9578063a2c5d43f14610455578063a90cc3741461045e578063ac9650d814610471578063b3ab15fb14610491575f5ffd5b80637175a3c21461040357806379ba50971461042257806384b0196e1461042a5780638da5cb5b14610445575f5ffd5b806347d65d5b1161017f5780635877106a1161014f5780635877106a146103855780635ed2e566146103985780637137fd78146103e8578063715018a6146103fb575f5ffd5b806347d65d5b146102ee5780634da87d5a146103575780634e71d92d1461036a578063570ca73514610372575f5ffd5b8063382630c4116101ba578063382630c41461024b578063388a3cf51461025e57806338d52e0f14610290578063402914f5146102cf575f5ffd5b80631011cc6b146101e057806317c30fea146101f55780632c9c14fe1461021e575b5f5ffd5b6101f36101ee366004611ccb565b61053a565b005b610208610203366004611d3d565b610596565b6040516102159190611d7c565b60405180910390f35b61023d61022c366004611dd6565b600a6020525f908152604090205481565b604051908152602001610215565b6101f3610259366004611ccb565b61064e565b61028061026c366004611def565b600b6020525f908152604090205460ff1681565b6040519015158152602001610215565b6102b77f000000000000000000000000000000000000000000000000000000000000000081565b6040516001600160a01b039091168152602001610215565b61023d6102dd366004611dd6565b60096020525f908152604090205481565b6103296102fc366004611e06565b60076020525f90815260409020805460018201546002909201546001600160a01b039091169160801b9083565b604080516001600160a01b0390941684526001600160801b0319909216602084015290820152606001610215565b6101f3610365366004611e1f565b610691565b6101f3610709565b6004546102b7906001600160a01b031681565b6101f3610393366004611e52565b61074b565b6103d76103a6366004611e06565b60066020525f9081526040902080546001820154600283015460038401546004909401549293919290919060ff1685565b604051610215959493929190611f08565b6101f36103f6366004611f3b565b6107f8565b6101f36108d8565b61023d610411366004611def565b60086020525f908152604090205481565b6101f36108f1565b610432610937565b6040516102159796959493929190611f8b565b5f546001600160a01b03166102b7565b61023d60055481565b6101f361046c366004612021565b610979565b61048461047f366004611d3d565b6109c2565b604051610215919061206b565b6101f361049f366004611dd6565b610aa9565b6101f36104b23660046120ce565b610aba565b6101f36104c536600461210f565b610af0565b6101f36104d8366004612147565b610b54565b6101f36104eb366004611e1f565b610eb6565b6101f36104fe3660046121dc565b610f30565b6001546001600160a01b03166102b7565b6101f3610522366004611dd6565b611046565b6101f3610535366004611ccb565b6110b6565b816105448161113b565b61054d826111d7565b6001600160801b03198084165f9081526007602090815260408083206001015460801b909316825260069052908120805490919061058c90849061227f565b9091555050505050565b60608167ffffffffffffffff8111156105b1576105b1612292565b6040519080825280602002602001820160405280156105da578160200160208202803683370190505b5090505f5b8281101561064757600b5f8585848181106105fc576105fc6122a6565b9050602002013581526020019081526020015f205f9054906101000a900460ff1682828151811061062f5761062f6122a6565b911515602092830291909101909101526001016105df565b5092915050565b816106588161113b565b6001600160801b031982165f9081526007602052604090205461068c906001600160a01b0316610687846111d7565b611231565b505050565b8261069b8161113b565b6001600160801b031983165f9081526006602052604090206106bd81846112c7565b82816002015f8282546106d0919061227f565b925050819055508260055f8282546106e891906122ba565b90915550505f54610702906001600160a01b031684611231565b5050505050565b335f908152600960209081526040808320805490849055600a909252822080549192839261073890849061227f565b909155506107489050338261133a565b50565b856107558161113b565b5f868152600b602052604090205460ff1661078357604051631e365aeb60e01b815260040160405180910390fd5b5f868152600860205260408120549061079e878787876113b5565b9050818111156107c157604051631f01c56d60e21b815260040160405180910390fd5b5f888152600860205260408120556107ed6107e35f546001600160a01b031690565b61068783856122ba565b505050505050505050565b826108028161113b565b6001600160a01b0383165f908152600a602052604081205461082590849061145f565b90505f61083282856122ba565b6001600160a01b0386165f9081526009602052604090205490915081111561086d57604051633f8733f160e01b815260040160405180910390fd5b6001600160a01b0385165f908152600a6020526040812080548492906108949084906122ba565b90915550506001600160a01b0385165f90815260096020526040812080548392906108c09084906122ba565b909155506108d09050858261133a565b505050505050565b60405163d92e233d60e01b815260040160405180910390fd5b60015433906001600160a01b0316811461092e5760405163118cdaa760e01b81526001600160a01b03821660048201526024015b60405180910390fd5b61074881611471565b5f6060805f5f5f606061094861148a565b6109506114ba565b604080515f80825260208201909252600f60f81b9b939a50919850469750309650945092509050565b846109838161113b565b6001600160801b031985165f9081526006602052604090206109a581846112c7565b6109af81856114e5565b6109b9858561133a565b50505050505050565b604080515f8152602081019091526060908267ffffffffffffffff8111156109ec576109ec612292565b604051908082528060200260200182016040528015610a1f57816020015b6060815260200190600190039081610a0a5790505b5091505f5b83811015610aa057610a7b30868684818110610a4257610a426122a6565b9050602002810190610a5491906122cd565b85604051602001610a6793929190612310565b604051602081830303815290604052611564565b838281518110610a8d57610a8d6122a6565b6020908102919091010152600101610a24565b50505b92915050565b610ab16115fd565b6107488161162b565b83610ac48161113b565b6001600160801b031984165f908152600660205260409020610ae690836114e5565b6107028383611231565b83610afa8161113b565b6001600160801b031984165f908152600660205260409020610b1c81856112c7565b8060030154815f015f828254610b32919061227f565b90915550505f6003820155610b4781846114e5565b6003019190915550505050565b610b5c61169b565b604080517f3be7e79179828a6a8f6aaadd4cea6a29f3a402e712093f017ac3611a95ffe87160208201526001600160801b031980881692820192909252908516606082015233608082015260a081018490525f90610bd29060c001604051602081830303815290604052805190602001206116b6565b600454604080516020601f87018190048102820181019092528581529293506001600160a01b0390911691610c239184919087908790819084018382808284375f920191909152506116e292505050565b6001600160a01b031614610c4a5760405163779a6f4160e01b815260040160405180910390fd5b6001600160801b031986165f908152600760205260409020546001600160a01b031615610c8a57604051630d70a0e360e41b815260040160405180910390fd5b60408051606081018252338082526001600160801b031988811660208085018281528587018b81528d85165f81815260078552899020975188546001600160a01b0319166001600160a01b03909116178855915160018801805490961660809190911c179094559251600290950194909455935188815291939290917fe4d6c8392267d6085783f0f93bd2b3614724762ff76300fad37fabddbf3a135c910160405180910390a46040516370a0823160e01b81523060048201525f907f00000000000000000000000000000000000000000000000000000000000000006001600160a01b0316906370a0823190602401602060405180830381865afa158015610d95573d5f5f3e3d5ffd5b505050506040513d601f19601f82011682018060405250810190610db99190612333565b9050610df06001600160a01b037f00000000000000000000000000000000000000000000000000000000000000001633308861170a565b610dfa858261227f565b6040516370a0823160e01b81523060048201527f00000000000000000000000000000000000000000000000000000000000000006001600160a01b0316906370a0823190602401602060405180830381865afa158015610e5c573d5f5f3e3d5ffd5b505050506040513d601f19601f82011682018060405250810190610e809190612333565b14610e9e57604051631dc418c360e31b815260040160405180910390fd5b505061070260015f5160206123595f395f51905f5255565b82610ec08161113b565b6001600160801b031983165f90815260066020526040902060028101546001820154610eec91906122ba565b60055f828254610efc91906122ba565b909155505060028101546001820155610f1581846114e5565b5f858152600860205260409020839055610702846002611740565b6004546001600160a01b03163314610f5b57604051631f0853c160e21b815260040160405180910390fd5b6001600160801b031986165f9081526006602052604090207f00000000000000000000000000000000000000000000000000000000000000006001600160a01b0390811690831614610fc057604051635079ff7560e11b815260040160405180910390fd5b6002600482015460ff166002811115610fdb57610fdb611ed4565b03610ff957604051631531d76560e11b815260040160405180910390fd5b6001810154815461100a91906122ba565b611016878787876113b5565b1461103457604051631f01c56d60e21b815260040160405180910390fd5b600181015481556109b9876002611740565b61104e6115fd565b600180546001600160a01b0383166001600160a01b0319909116811790915561107e5f546001600160a01b031690565b6001600160a01b03167f38d16b8cac22d99fc7c124b9cd0de2d3fa1faef420bfe791d8c362d765e2270060405160405180910390a350565b816110c08161113b565b6001600160801b031982165f908152600660205260409020600181015481541480156110ee57506003810154155b61110b576040516332e7879360e01b815260040160405180910390fd5b5f600482015460ff16600281111561112557611125611ed4565b0361113557611135836001611740565b50505050565b6004546001600160a01b0316331461116657604051631f0853c160e21b815260040160405180910390fd5b5f818152600b602052604090205460ff161561119557604051630bdb902160e41b815260040160405180910390fd5b5f818152600b6020526040808220805460ff191660011790555182917f18d3154e7ba84c63069fb198676788f205bca88896d2b08c6f17c821e606371891a250565b6001600160801b031981165f90815260076020526040902060020154806112115760405163034e4a7160e41b815260040160405180910390fd5b6001600160801b03199091165f9081526007602052604081206002015590565b6001600160a01b0382166112585760405163d92e233d60e01b815260040160405180910390fd5b6001600160a01b0382165f908152600960205260408120805483929061127f90849061227f565b90915550506040518181526001600160a01b038316907f9c9e0cdb1670e88302408e5b941dc636f63a3293204694bb68910fcf3d9305f3906020015b60405180910390a25050565b5f6112ea82846002015485600101546112e091906122ba565b8103908111150290565b90506112f683826114e5565b80835f015f828254611308919061227f565b9250508190555080836001015f828254611322919061227f565b925050819055508060055f82825461058c919061227f565b61134261169b565b80158061137e575061137e6001600160a01b037f00000000000000000000000000000000000000000000000000000000000000001683836117c0565b61139b57604051631edea2ad60e21b815260040160405180910390fd5b6113b160015f5160206123595f395f51905f5255565b5050565b5f8382146113d657604051631f01c56d60e21b815260040160405180910390fd5b5f5b84811015611456576114288686838181106113f5576113f56122a6565b905060200201602081019061140a9190611dd6565b85858481811061141c5761141c6122a6565b90506020020135611231565b83838281811061143a5761143a6122a6565b905060200201358261144c919061227f565b91506001016113d8565b50949350505050565b5f8282188284100282185b9392505050565b600180546001600160a01b0319169055610748816117d5565b60606114b57f0000000000000000000000000000000000000000000000000000000000000000611824565b905090565b60606114b57f0000000000000000000000000000000000000000000000000000000000000000611824565b5f6114f482846003015461145f565b60018401548454919250611507916122ba565b61151182846122ba565b11156115305760405163379b8ab560e01b815260040160405180910390fd5b80836003015f82825461154391906122ba565b90915550611553905081836122ba565b835f015f82825461058c91906122ba565b60605f6115718484611861565b905080801561159257505f3d118061159257505f846001600160a01b03163b115b156115a75761159f611874565b915050610aa3565b80156115d157604051639996b31560e01b81526001600160a01b0385166004820152602401610925565b3d156115e4576115df61188d565b610647565b60405163d6bda27560e01b815260040160405180910390fd5b5f546001600160a01b031633146116295760405163118cdaa760e01b8152336004820152602401610925565b565b6001600160a01b0381166116525760405163d92e233d60e01b815260040160405180910390fd5b600480546001600160a01b0319166001600160a01b0383169081179091556040517f4721129e0e676ed6a92909bb24e853ccdd63ad72280cc2e974e38e480e0e6e54905f90a250565b6116a3611898565b60025f5160206123595f395f51905f5255565b5f610aa36116c26118c7565b8360405161190160f01b8152600281019290925260228201526042902090565b5f5f5f5f6116f086866119f0565b9250925092506117008282611a39565b5090949350505050565b611718848484846001611af1565b61113557604051635274afe760e01b81526001600160a01b0385166004820152602401610925565b6001600160801b031982165f908152600660205260409020600401805482919060ff1916600183600281111561177857611778611ed4565b0217905550816fffffffffffffffffffffffffffffffff19167fe1c1be4699a0080fc1a90a1c8cef7c7da18ef4778c960f76f5ebba8a814df1a6826040516112bb919061234a565b5f6117cd8484845f611b5e565b949350505050565b5f80546001600160a01b038381166001600160a01b0319831681178455604051919092169283917f8be0079c531659141344cd1fd0a4f28419497f9722a3daafe3b4186f6b6457e09190a35050565b60605f61183083611bc0565b6040805160208082528183019092529192505f91906020820181803683375050509182525060208101929092525090565b5f5f5f835160208501865af49392505050565b6040513d81523d5f602083013e3d602001810160405290565b6040513d5f823e3d81fd5b5f5160206123595f395f51905f525460020361162957604051633ee5aeb560e01b815260040160405180910390fd5b5f306001600160a01b037f00000000000000000000000000000000000000000000000000000000000000001614801561191f57507f000000000000000000000000000000000000000000000000000000000000000046145b1561194957507f000000000000000000000000000000000000000000000000000000000000000090565b6114b5604080517f8b73c3c69bb8fe3d512ecc4cf759cc79239f7b179b0ffacaa9a75d522b39400f60208201527f0000000000000000000000000000000000000000000000000000000000000000918101919091527f000000000000000000000000000000000000000000000000000000000000000060608201524660808201523060a08201525f9060c00160405160208183030381529060405280519060200120905090565b5f5f5f8351604103611a27576020840151604085015160608601515f1a611a1988828585611be7565b955095509550505050611a32565b505081515f91506002905b9250925092565b5f826003811115611a4c57611a4c611ed4565b03611a55575050565b6001826003811115611a6957611a69611ed4565b03611a875760405163f645eedf60e01b815260040160405180910390fd5b6002826003811115611a9b57611a9b611ed4565b03611abc5760405163fce698f760e01b815260048101829052602401610925565b6003826003811115611ad057611ad0611ed4565b036113b1576040516335e2f38360e21b815260048101829052602401610925565b6040516323b872dd60e01b5f8181526001600160a01b038781166004528616602452604485905291602083606481808c5af1925060015f51148316611b4d578383151615611b41573d5f823e3d81fd5b5f883b113d1516831692505b604052505f60605295945050505050565b60405163a9059cbb60e01b5f8181526001600160a01b038616600452602485905291602083604481808b5af1925060015f51148316611bb4578383151615611ba8573d5f823e3d81fd5b5f873b113d1516831692505b60405250949350505050565b5f60ff8216601f811115610aa357604051632cd44ac360e21b815260040160405180910390fd5b5f80807f7fffffffffffffffffffffffffffffff5d576e7357a4501ddfe92f46681b20a0841115611c2057505f91506003905082611ca5565b604080515f808252602082018084528a905260ff891692820192909252606081018790526080810186905260019060a0016020604051602081039080840390855afa158015611c71573d5f5f3e3d5ffd5b5050604051601f1901519150506001600160a01b038116611c9c57505f925060019150829050611ca5565b92505f91508190505b9450945094915050565b80356001600160801b031981168114611cc6575f5ffd5b919050565b5f5f60408385031215611cdc575f5ffd5b82359150611cec60208401611caf565b90509250929050565b5f5f83601f840112611d05575f5ffd5b50813567ffffffffffffffff811115611d1c575f5ffd5b6020830191508360208260051b8501011115611d36575f5ffd5b9250929050565b5f5f60208385031215611d4e575f5ffd5b823567ffffffffffffffff811115611d64575f5ffd5b611d7085828601611cf5565b90969095509350505050565b602080825282518282018190525f918401906040840190835b81811015611db55783511515835260209384019390920191600101611d95565b509095945050505050565b80356001600160a01b0381168114611cc6575f5ffd5b5f60208284031215611de6575f5ffd5b61146a82611dc0565b5f60208284031215611dff575f5ffd5b5035919050565b5f60208284031215611e16575f5ffd5b61146a82611caf565b5f5f5f60608486031215611e31575f5ffd5b83359250611e4160208501611caf565b929592945050506040919091013590565b5f5f5f5f5f5f60808789031215611e67575f5ffd5b8635955060208701359450604087013567ffffffffffffffff811115611e8b575f5ffd5b611e9789828a01611cf5565b909550935050606087013567ffffffffffffffff811115611eb6575f5ffd5b611ec289828a01611cf5565b979a9699509497509295939492505050565b634e487b7160e01b5f52602160045260245ffd5b60038110611f0457634e487b7160e01b5f52602160045260245ffd5b9052565b5f60a082019050868252856020830152846040830152836060830152611f316080830184611ee8565b9695505050505050565b5f5f5f60608486031215611f4d575f5ffd5b83359250611e4160208501611dc0565b5f81518084528060208401602086015e5f602082860101526020601f19601f83011685010191505092915050565b60ff60f81b8816815260e060208201525f611fa960e0830189611f5d565b8281036040840152611fbb8189611f5d565b606084018890526001600160a01b038716608085015260a0840186905283810360c0850152845180825260208087019350909101905f5b81811015612010578351835260209384019390920191600101611ff2565b50909b9a5050505050505050505050565b5f5f5f5f5f60a08688031215612035575f5ffd5b8535945061204560208701611caf565b935061205360408701611dc0565b94979396509394606081013594506080013592915050565b5f602082016020835280845180835260408501915060408160051b8601019250602086015f5b828110156120c257603f198786030184526120ad858351611f5d565b94506020938401939190910190600101612091565b50929695505050505050565b5f5f5f5f608085870312156120e1575f5ffd5b843593506120f160208601611caf565b92506120ff60408601611dc0565b9396929550929360600135925050565b5f5f5f5f60808587031215612122575f5ffd5b8435935061213260208601611caf565b93969395505050506040820135916060013590565b5f5f5f5f5f6080868803121561215b575f5ffd5b61216486611caf565b945061217260208701611caf565b935060408601359250606086013567ffffffffffffffff811115612194575f5ffd5b8601601f810188136121a4575f5ffd5b803567ffffffffffffffff8111156121ba575f5ffd5b8860208284010111156121cb575f5ffd5b959894975092955050506020019190565b5f5f5f5f5f5f608087890312156121f1575f5ffd5b6121fa87611caf565b9550602087013567ffffffffffffffff811115612215575f5ffd5b61222189828a01611cf5565b909650945050604087013567ffffffffffffffff811115612240575f5ffd5b61224c89828a01611cf5565b909450925061225f905060608801611dc0565b90509295509295509295565b634e487b7160e01b5f52601160045260245ffd5b80820180821115610aa357610aa361226b565b634e487b7160e01b5f52604160045260245ffd5b634e487b7160e01b5f52603260045260245ffd5b81810381811115610aa357610aa361226b565b5f5f8335601e198436030181126122e2575f5ffd5b83018035915067ffffffffffffffff8211156122fc575f5ffd5b602001915036819003821315611d36575f5ffd5b828482375f8382015f815283518060208601835e5f910190815295945050505050565b5f60208284031215612343575f5ffd5b5051919050565b60208101610aa38284611ee856fe9b779b17422d0df92223018b32b4d1fa46e071723d6817e2486d003becc55f00a164736f6c6343000825000a",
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
// Solidity: constructor(address asset_, address owner_, address operator_) returns()
func (vault *Vault) PackConstructor(asset_ common.Address, owner_ common.Address, operator_ common.Address) []byte {
	enc, err := vault.abi.Pack("", asset_, owner_, operator_)
	if err != nil {
		panic(err)
	}
	return enc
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

// PackDeposit is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xcc495773.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function deposit(bytes16 intentId, bytes16 tableId, uint256 amount, bytes invitation) returns()
func (vault *Vault) PackDeposit(intentId [16]byte, tableId [16]byte, amount *big.Int, invitation []byte) []byte {
	enc, err := vault.abi.Pack("deposit", intentId, tableId, amount, invitation)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackDeposit is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xcc495773.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function deposit(bytes16 intentId, bytes16 tableId, uint256 amount, bytes invitation) returns()
func (vault *Vault) TryPackDeposit(intentId [16]byte, tableId [16]byte, amount *big.Int, invitation []byte) ([]byte, error) {
	return vault.abi.Pack("deposit", intentId, tableId, amount, invitation)
}

// PackDeposits is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x47d65d5b.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function deposits(bytes16 intentId) view returns(address payer, bytes16 tableId, uint256 waiting)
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
// Solidity: function deposits(bytes16 intentId) view returns(address payer, bytes16 tableId, uint256 waiting)
func (vault *Vault) TryPackDeposits(intentId [16]byte) ([]byte, error) {
	return vault.abi.Pack("deposits", intentId)
}

// DepositsOutput serves as a container for the return parameters of contract
// method Deposits.
type DepositsOutput struct {
	Payer   common.Address
	TableId [16]byte
	Waiting *big.Int
}

// UnpackDeposits is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x47d65d5b.
//
// Solidity: function deposits(bytes16 intentId) view returns(address payer, bytes16 tableId, uint256 waiting)
func (vault *Vault) UnpackDeposits(data []byte) (DepositsOutput, error) {
	out, err := vault.abi.Unpack("deposits", data)
	outstruct := new(DepositsOutput)
	if err != nil {
		return *outstruct, err
	}
	outstruct.Payer = *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	outstruct.TableId = *abi.ConvertType(out[1], new([16]byte)).(*[16]byte)
	outstruct.Waiting = abi.ConvertType(out[2], new(big.Int)).(*big.Int)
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

// PackHolds is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x7175a3c2.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function holds(bytes32 holdId) view returns(uint256)
func (vault *Vault) PackHolds(holdId [32]byte) []byte {
	enc, err := vault.abi.Pack("holds", holdId)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackHolds is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x7175a3c2.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function holds(bytes32 holdId) view returns(uint256)
func (vault *Vault) TryPackHolds(holdId [32]byte) ([]byte, error) {
	return vault.abi.Pack("holds", holdId)
}

// UnpackHolds is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x7175a3c2.
//
// Solidity: function holds(bytes32 holdId) view returns(uint256)
func (vault *Vault) UnpackHolds(data []byte) (*big.Int, error) {
	out, err := vault.abi.Unpack("holds", data)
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
// the contract method with ID 0xc86346c8.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function prepareEscape(bytes32 operationId, bytes16 tableId, uint256 rake, uint256 unseated) returns()
func (vault *Vault) PackPrepareEscape(operationId [32]byte, tableId [16]byte, rake *big.Int, unseated *big.Int) []byte {
	enc, err := vault.abi.Pack("prepareEscape", operationId, tableId, rake, unseated)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackPrepareEscape is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xc86346c8.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function prepareEscape(bytes32 operationId, bytes16 tableId, uint256 rake, uint256 unseated) returns()
func (vault *Vault) TryPackPrepareEscape(operationId [32]byte, tableId [16]byte, rake *big.Int, unseated *big.Int) ([]byte, error) {
	return vault.abi.Pack("prepareEscape", operationId, tableId, rake, unseated)
}

// PackReleaseHold is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x5877106a.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function releaseHold(bytes32 operationId, bytes32 holdId, address[] players, uint256[] amounts) returns()
func (vault *Vault) PackReleaseHold(operationId [32]byte, holdId [32]byte, players []common.Address, amounts []*big.Int) []byte {
	enc, err := vault.abi.Pack("releaseHold", operationId, holdId, players, amounts)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackReleaseHold is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x5877106a.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function releaseHold(bytes32 operationId, bytes32 holdId, address[] players, uint256[] amounts) returns()
func (vault *Vault) TryPackReleaseHold(operationId [32]byte, holdId [32]byte, players []common.Address, amounts []*big.Int) ([]byte, error) {
	return vault.abi.Pack("releaseHold", operationId, holdId, players, amounts)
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
// the contract method with ID 0xa90cc374.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function settle(bytes32 operationId, bytes16 tableId, address player, uint256 amount, uint256 rake) returns()
func (vault *Vault) PackSettle(operationId [32]byte, tableId [16]byte, player common.Address, amount *big.Int, rake *big.Int) []byte {
	enc, err := vault.abi.Pack("settle", operationId, tableId, player, amount, rake)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackSettle is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa90cc374.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function settle(bytes32 operationId, bytes16 tableId, address player, uint256 amount, uint256 rake) returns()
func (vault *Vault) TryPackSettle(operationId [32]byte, tableId [16]byte, player common.Address, amount *big.Int, rake *big.Int) ([]byte, error) {
	return vault.abi.Pack("settle", operationId, tableId, player, amount, rake)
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
// Solidity: function tables(bytes16 tableId) view returns(uint256 pool, uint256 settledRake, uint256 collectedRake, uint256 unseated, uint8 status)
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
// Solidity: function tables(bytes16 tableId) view returns(uint256 pool, uint256 settledRake, uint256 collectedRake, uint256 unseated, uint8 status)
func (vault *Vault) TryPackTables(tableId [16]byte) ([]byte, error) {
	return vault.abi.Pack("tables", tableId)
}

// TablesOutput serves as a container for the return parameters of contract
// method Tables.
type TablesOutput struct {
	Pool          *big.Int
	SettledRake   *big.Int
	CollectedRake *big.Int
	Unseated      *big.Int
	Status        uint8
}

// UnpackTables is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x5ed2e566.
//
// Solidity: function tables(bytes16 tableId) view returns(uint256 pool, uint256 settledRake, uint256 collectedRake, uint256 unseated, uint8 status)
func (vault *Vault) UnpackTables(data []byte) (TablesOutput, error) {
	out, err := vault.abi.Unpack("tables", data)
	outstruct := new(TablesOutput)
	if err != nil {
		return *outstruct, err
	}
	outstruct.Pool = abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	outstruct.SettledRake = abi.ConvertType(out[1], new(big.Int)).(*big.Int)
	outstruct.CollectedRake = abi.ConvertType(out[2], new(big.Int)).(*big.Int)
	outstruct.Unseated = abi.ConvertType(out[3], new(big.Int)).(*big.Int)
	outstruct.Status = *abi.ConvertType(out[4], new(uint8)).(*uint8)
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

// UnpackError attempts to decode the provided error data using user-defined
// error definitions.
func (vault *Vault) UnpackError(raw []byte) (any, error) {
	if bytes.Equal(raw[:4], vault.abi.Errors["AddressEmptyCode"].ID.Bytes()[:4]) {
		return vault.UnpackAddressEmptyCodeError(raw[4:])
	}
	if bytes.Equal(raw[:4], vault.abi.Errors["AlreadyDone"].ID.Bytes()[:4]) {
		return vault.UnpackAlreadyDoneError(raw[4:])
	}
	if bytes.Equal(raw[:4], vault.abi.Errors["AlreadyEscaped"].ID.Bytes()[:4]) {
		return vault.UnpackAlreadyEscapedError(raw[4:])
	}
	if bytes.Equal(raw[:4], vault.abi.Errors["AlreadyPaid"].ID.Bytes()[:4]) {
		return vault.UnpackAlreadyPaidError(raw[4:])
	}
	if bytes.Equal(raw[:4], vault.abi.Errors["ClaimTooSmall"].ID.Bytes()[:4]) {
		return vault.UnpackClaimTooSmallError(raw[4:])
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
	if bytes.Equal(raw[:4], vault.abi.Errors["FailedCall"].ID.Bytes()[:4]) {
		return vault.UnpackFailedCallError(raw[4:])
	}
	if bytes.Equal(raw[:4], vault.abi.Errors["InexactTransfer"].ID.Bytes()[:4]) {
		return vault.UnpackInexactTransferError(raw[4:])
	}
	if bytes.Equal(raw[:4], vault.abi.Errors["InvalidShortString"].ID.Bytes()[:4]) {
		return vault.UnpackInvalidShortStringError(raw[4:])
	}
	if bytes.Equal(raw[:4], vault.abi.Errors["NoSuchHold"].ID.Bytes()[:4]) {
		return vault.UnpackNoSuchHoldError(raw[4:])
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
	if bytes.Equal(raw[:4], vault.abi.Errors["SafeERC20FailedOperation"].ID.Bytes()[:4]) {
		return vault.UnpackSafeERC20FailedOperationError(raw[4:])
	}
	if bytes.Equal(raw[:4], vault.abi.Errors["StringTooLong"].ID.Bytes()[:4]) {
		return vault.UnpackStringTooLongError(raw[4:])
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

// VaultAlreadyEscaped represents a AlreadyEscaped error raised by the Vault contract.
type VaultAlreadyEscaped struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error AlreadyEscaped()
func VaultAlreadyEscapedErrorID() common.Hash {
	return common.HexToHash("0x2a63aeca28db18d6027e070df8bdd89d959b13411f4348fccc407ecd4ba9d785")
}

// UnpackAlreadyEscapedError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error AlreadyEscaped()
func (vault *Vault) UnpackAlreadyEscapedError(raw []byte) (*VaultAlreadyEscaped, error) {
	out := new(VaultAlreadyEscaped)
	if err := vault.abi.UnpackIntoInterface(out, "AlreadyEscaped", raw); err != nil {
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

// VaultClaimTooSmall represents a ClaimTooSmall error raised by the Vault contract.
type VaultClaimTooSmall struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ClaimTooSmall()
func VaultClaimTooSmallErrorID() common.Hash {
	return common.HexToHash("0x3f8733f124154f7c5e55a3b14430f770656cf8d129ffaa25c51cb263e81268ef")
}

// UnpackClaimTooSmallError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ClaimTooSmall()
func (vault *Vault) UnpackClaimTooSmallError(raw []byte) (*VaultClaimTooSmall, error) {
	out := new(VaultClaimTooSmall)
	if err := vault.abi.UnpackIntoInterface(out, "ClaimTooSmall", raw); err != nil {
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

// VaultNoSuchHold represents a NoSuchHold error raised by the Vault contract.
type VaultNoSuchHold struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error NoSuchHold()
func VaultNoSuchHoldErrorID() common.Hash {
	return common.HexToHash("0x1e365aeb867682aa3e7101056ff90c54ef2a79e2237255d521774753264df6e7")
}

// UnpackNoSuchHoldError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error NoSuchHold()
func (vault *Vault) UnpackNoSuchHoldError(raw []byte) (*VaultNoSuchHold, error) {
	out := new(VaultNoSuchHold)
	if err := vault.abi.UnpackIntoInterface(out, "NoSuchHold", raw); err != nil {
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
