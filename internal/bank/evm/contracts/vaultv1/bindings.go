// Code generated via abigen V2 - DO NOT EDIT.
// This file is a generated binding and any manual changes will be lost.

package vaultv1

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

// VaultV1MetaData contains all meta data concerning the VaultV1 contract.
var VaultV1MetaData = bind.MetaData{
	ABI: "[{\"type\":\"constructor\",\"inputs\":[{\"name\":\"asset_\",\"type\":\"address\",\"internalType\":\"contractIERC20\"},{\"name\":\"owner_\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"operator_\",\"type\":\"address\",\"internalType\":\"address\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"acceptDeposit\",\"inputs\":[{\"name\":\"operationId\",\"type\":\"bytes32\",\"internalType\":\"bytes32\"},{\"name\":\"intentId\",\"type\":\"bytes16\",\"internalType\":\"bytes16\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"acceptOwnership\",\"inputs\":[],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"accumulatedRake\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"areDone\",\"inputs\":[{\"name\":\"operationIds\",\"type\":\"bytes32[]\",\"internalType\":\"bytes32[]\"}],\"outputs\":[{\"name\":\"answers\",\"type\":\"bool[]\",\"internalType\":\"bool[]\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"asset\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\",\"internalType\":\"contractIERC20\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"claim\",\"inputs\":[],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"claimable\",\"inputs\":[{\"name\":\"payee\",\"type\":\"address\",\"internalType\":\"address\"}],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"claimedAhead\",\"inputs\":[{\"name\":\"payee\",\"type\":\"address\",\"internalType\":\"address\"}],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"closeTable\",\"inputs\":[{\"name\":\"operationId\",\"type\":\"bytes32\",\"internalType\":\"bytes32\"},{\"name\":\"tableId\",\"type\":\"bytes16\",\"internalType\":\"bytes16\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"collectRake\",\"inputs\":[{\"name\":\"operationId\",\"type\":\"bytes32\",\"internalType\":\"bytes32\"},{\"name\":\"tableId\",\"type\":\"bytes16\",\"internalType\":\"bytes16\"},{\"name\":\"amount\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"deposit\",\"inputs\":[{\"name\":\"intentId\",\"type\":\"bytes16\",\"internalType\":\"bytes16\"},{\"name\":\"tableId\",\"type\":\"bytes16\",\"internalType\":\"bytes16\"},{\"name\":\"amount\",\"type\":\"uint256\",\"internalType\":\"uint256\"},{\"name\":\"invitation\",\"type\":\"bytes\",\"internalType\":\"bytes\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"deposits\",\"inputs\":[{\"name\":\"intentId\",\"type\":\"bytes16\",\"internalType\":\"bytes16\"}],\"outputs\":[{\"name\":\"payer\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"tableId\",\"type\":\"bytes16\",\"internalType\":\"bytes16\"},{\"name\":\"waiting\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"done\",\"inputs\":[{\"name\":\"operationId\",\"type\":\"bytes32\",\"internalType\":\"bytes32\"}],\"outputs\":[{\"name\":\"\",\"type\":\"bool\",\"internalType\":\"bool\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"eip712Domain\",\"inputs\":[],\"outputs\":[{\"name\":\"fields\",\"type\":\"bytes1\",\"internalType\":\"bytes1\"},{\"name\":\"name\",\"type\":\"string\",\"internalType\":\"string\"},{\"name\":\"version\",\"type\":\"string\",\"internalType\":\"string\"},{\"name\":\"chainId\",\"type\":\"uint256\",\"internalType\":\"uint256\"},{\"name\":\"verifyingContract\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"salt\",\"type\":\"bytes32\",\"internalType\":\"bytes32\"},{\"name\":\"extensions\",\"type\":\"uint256[]\",\"internalType\":\"uint256[]\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"hold\",\"inputs\":[{\"name\":\"operationId\",\"type\":\"bytes32\",\"internalType\":\"bytes32\"},{\"name\":\"tableId\",\"type\":\"bytes16\",\"internalType\":\"bytes16\"},{\"name\":\"amount\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"holds\",\"inputs\":[{\"name\":\"holdId\",\"type\":\"bytes32\",\"internalType\":\"bytes32\"}],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"multicall\",\"inputs\":[{\"name\":\"data\",\"type\":\"bytes[]\",\"internalType\":\"bytes[]\"}],\"outputs\":[{\"name\":\"results\",\"type\":\"bytes[]\",\"internalType\":\"bytes[]\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"operator\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\",\"internalType\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"owner\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\",\"internalType\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"payClaim\",\"inputs\":[{\"name\":\"operationId\",\"type\":\"bytes32\",\"internalType\":\"bytes32\"},{\"name\":\"player\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"amount\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"pendingOwner\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\",\"internalType\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"prepareEscape\",\"inputs\":[{\"name\":\"operationId\",\"type\":\"bytes32\",\"internalType\":\"bytes32\"},{\"name\":\"tableId\",\"type\":\"bytes16\",\"internalType\":\"bytes16\"},{\"name\":\"rake\",\"type\":\"uint256\",\"internalType\":\"uint256\"},{\"name\":\"unseated\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"releaseHold\",\"inputs\":[{\"name\":\"operationId\",\"type\":\"bytes32\",\"internalType\":\"bytes32\"},{\"name\":\"holdId\",\"type\":\"bytes32\",\"internalType\":\"bytes32\"},{\"name\":\"players\",\"type\":\"address[]\",\"internalType\":\"address[]\"},{\"name\":\"amounts\",\"type\":\"uint256[]\",\"internalType\":\"uint256[]\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"renounceOwnership\",\"inputs\":[],\"outputs\":[],\"stateMutability\":\"pure\"},{\"type\":\"function\",\"name\":\"returnDeposit\",\"inputs\":[{\"name\":\"operationId\",\"type\":\"bytes32\",\"internalType\":\"bytes32\"},{\"name\":\"intentId\",\"type\":\"bytes16\",\"internalType\":\"bytes16\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"setAside\",\"inputs\":[{\"name\":\"operationId\",\"type\":\"bytes32\",\"internalType\":\"bytes32\"},{\"name\":\"tableId\",\"type\":\"bytes16\",\"internalType\":\"bytes16\"},{\"name\":\"player\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"amount\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"setOperator\",\"inputs\":[{\"name\":\"operator_\",\"type\":\"address\",\"internalType\":\"address\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"settle\",\"inputs\":[{\"name\":\"operationId\",\"type\":\"bytes32\",\"internalType\":\"bytes32\"},{\"name\":\"tableId\",\"type\":\"bytes16\",\"internalType\":\"bytes16\"},{\"name\":\"player\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"amount\",\"type\":\"uint256\",\"internalType\":\"uint256\"},{\"name\":\"rake\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"tableEscape\",\"inputs\":[{\"name\":\"tableId\",\"type\":\"bytes16\",\"internalType\":\"bytes16\"},{\"name\":\"players\",\"type\":\"address[]\",\"internalType\":\"address[]\"},{\"name\":\"amounts\",\"type\":\"uint256[]\",\"internalType\":\"uint256[]\"},{\"name\":\"token\",\"type\":\"address\",\"internalType\":\"address\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"tables\",\"inputs\":[{\"name\":\"tableId\",\"type\":\"bytes16\",\"internalType\":\"bytes16\"}],\"outputs\":[{\"name\":\"pool\",\"type\":\"uint256\",\"internalType\":\"uint256\"},{\"name\":\"settledRake\",\"type\":\"uint256\",\"internalType\":\"uint256\"},{\"name\":\"collectedRake\",\"type\":\"uint256\",\"internalType\":\"uint256\"},{\"name\":\"unseated\",\"type\":\"uint256\",\"internalType\":\"uint256\"},{\"name\":\"status\",\"type\":\"uint8\",\"internalType\":\"enumVaultV1.Status\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"transferOwnership\",\"inputs\":[{\"name\":\"newOwner\",\"type\":\"address\",\"internalType\":\"address\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"event\",\"name\":\"Credited\",\"inputs\":[{\"name\":\"payee\",\"type\":\"address\",\"indexed\":true,\"internalType\":\"address\"},{\"name\":\"amount\",\"type\":\"uint256\",\"indexed\":false,\"internalType\":\"uint256\"}],\"anonymous\":false},{\"type\":\"event\",\"name\":\"Deposited\",\"inputs\":[{\"name\":\"intentId\",\"type\":\"bytes16\",\"indexed\":true,\"internalType\":\"bytes16\"},{\"name\":\"tableId\",\"type\":\"bytes16\",\"indexed\":true,\"internalType\":\"bytes16\"},{\"name\":\"payer\",\"type\":\"address\",\"indexed\":true,\"internalType\":\"address\"},{\"name\":\"amount\",\"type\":\"uint256\",\"indexed\":false,\"internalType\":\"uint256\"}],\"anonymous\":false},{\"type\":\"event\",\"name\":\"Done\",\"inputs\":[{\"name\":\"operationId\",\"type\":\"bytes32\",\"indexed\":true,\"internalType\":\"bytes32\"}],\"anonymous\":false},{\"type\":\"event\",\"name\":\"EIP712DomainChanged\",\"inputs\":[],\"anonymous\":false},{\"type\":\"event\",\"name\":\"Ended\",\"inputs\":[{\"name\":\"tableId\",\"type\":\"bytes16\",\"indexed\":true,\"internalType\":\"bytes16\"},{\"name\":\"status\",\"type\":\"uint8\",\"indexed\":false,\"internalType\":\"enumVaultV1.Status\"}],\"anonymous\":false},{\"type\":\"event\",\"name\":\"OperatorChanged\",\"inputs\":[{\"name\":\"operator\",\"type\":\"address\",\"indexed\":true,\"internalType\":\"address\"}],\"anonymous\":false},{\"type\":\"event\",\"name\":\"OwnershipTransferStarted\",\"inputs\":[{\"name\":\"previousOwner\",\"type\":\"address\",\"indexed\":true,\"internalType\":\"address\"},{\"name\":\"newOwner\",\"type\":\"address\",\"indexed\":true,\"internalType\":\"address\"}],\"anonymous\":false},{\"type\":\"event\",\"name\":\"OwnershipTransferred\",\"inputs\":[{\"name\":\"previousOwner\",\"type\":\"address\",\"indexed\":true,\"internalType\":\"address\"},{\"name\":\"newOwner\",\"type\":\"address\",\"indexed\":true,\"internalType\":\"address\"}],\"anonymous\":false},{\"type\":\"error\",\"name\":\"AddressEmptyCode\",\"inputs\":[{\"name\":\"target\",\"type\":\"address\",\"internalType\":\"address\"}]},{\"type\":\"error\",\"name\":\"AlreadyDone\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"AlreadyEscaped\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"AlreadyPaid\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"ClaimTooSmall\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"ECDSAInvalidSignature\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"ECDSAInvalidSignatureLength\",\"inputs\":[{\"name\":\"length\",\"type\":\"uint256\",\"internalType\":\"uint256\"}]},{\"type\":\"error\",\"name\":\"ECDSAInvalidSignatureS\",\"inputs\":[{\"name\":\"s\",\"type\":\"bytes32\",\"internalType\":\"bytes32\"}]},{\"type\":\"error\",\"name\":\"FailedCall\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"InexactTransfer\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"InvalidShortString\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"NoSuchHold\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"NotEmpty\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"NotInvited\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"NotOperator\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"NotPaid\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"OwnableInvalidOwner\",\"inputs\":[{\"name\":\"owner\",\"type\":\"address\",\"internalType\":\"address\"}]},{\"type\":\"error\",\"name\":\"OwnableUnauthorizedAccount\",\"inputs\":[{\"name\":\"account\",\"type\":\"address\",\"internalType\":\"address\"}]},{\"type\":\"error\",\"name\":\"PoolTooSmall\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"ReentrancyGuardReentrantCall\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"SafeERC20FailedOperation\",\"inputs\":[{\"name\":\"token\",\"type\":\"address\",\"internalType\":\"address\"}]},{\"type\":\"error\",\"name\":\"StringTooLong\",\"inputs\":[{\"name\":\"str\",\"type\":\"string\",\"internalType\":\"string\"}]},{\"type\":\"error\",\"name\":\"TransferRefused\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"WrongSplit\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"WrongToken\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"ZeroAddress\",\"inputs\":[]}]",
	ID:  "VaultV1",
	Bin: "0x610180604052348015610010575f5ffd5b5060405161276738038061276783398101604081905261002f916102bf565b604080518082018252600d81526c141a5d189bdcdcc815985d5b1d609a1b602080830191909152825180840190935260018352603160f81b9083015290836001600160a01b03811661009b57604051631e4fbdf760e01b81525f60048201526024015b60405180910390fd5b6100a481610193565b506100ae826101af565b610120526100bb816101af565b61014052815160208084019190912060e052815190820120610100524660a05261014760e05161010051604080517f8b73c3c69bb8fe3d512ecc4cf759cc79239f7b179b0ffacaa9a75d522b39400f60208201529081019290925260608201524660808201523060a08201525f9060c00160405160208183030381529060405280519060200120905090565b60805250503060c05260017f9b779b17422d0df92223018b32b4d1fa46e071723d6817e2486d003becc55f00556001600160a01b0383166101605261018b816101ec565b505050610364565b600180546001600160a01b03191690556101ac8161025c565b50565b5f5f829050601f815111156101d9578260405163305a27a960e01b81526004016100929190610309565b80516101e48261033e565b179392505050565b6001600160a01b0381166102135760405163d92e233d60e01b815260040160405180910390fd5b600480546001600160a01b0319166001600160a01b0383169081179091556040517f4721129e0e676ed6a92909bb24e853ccdd63ad72280cc2e974e38e480e0e6e54905f90a250565b5f80546001600160a01b038381166001600160a01b0319831681178455604051919092169283917f8be0079c531659141344cd1fd0a4f28419497f9722a3daafe3b4186f6b6457e09190a35050565b6001600160a01b03811681146101ac575f5ffd5b5f5f5f606084860312156102d1575f5ffd5b83516102dc816102ab565b60208501519093506102ed816102ab565b60408501519092506102fe816102ab565b809150509250925092565b602081525f82518060208401528060208501604085015e5f604082850101526040601f19601f83011684010191505092915050565b8051602080830151919081101561035e575f198160200360031b1b821691505b50919050565b60805160a05160c05160e051610100516101205161014051610160516123856103e25f395f818161029501528181610d4801528181610dc801528181610e0f01528181610f75015261135701525f6114c101525f61149101525f6119a001525f61197801525f6118d301525f6118fd01525f61192701526123855ff3fe608060405234801561000f575f5ffd5b50600436106101dc575f3560e01c80637175a3c211610109578063bb08993c1161009e578063d420456e1161006e578063d420456e146104f0578063e30c397814610503578063f2fde38b14610514578063f31d110a14610527575f5ffd5b8063bb08993c146104a4578063c86346c8146104b7578063cc495773146104ca578063cf6bc817146104dd575f5ffd5b8063a2c5d43f116100d9578063a2c5d43f14610455578063a90cc3741461045e578063ac9650d814610471578063b3ab15fb14610491575f5ffd5b80637175a3c21461040357806379ba50971461042257806384b0196e1461042a5780638da5cb5b14610445575f5ffd5b806347d65d5b1161017f5780635877106a1161014f5780635877106a146103855780635ed2e566146103985780637137fd78146103e8578063715018a6146103fb575f5ffd5b806347d65d5b146102ee5780634da87d5a146103575780634e71d92d1461036a578063570ca73514610372575f5ffd5b8063382630c4116101ba578063382630c41461024b578063388a3cf51461025e57806338d52e0f14610290578063402914f5146102cf575f5ffd5b80631011cc6b146101e057806317c30fea146101f55780632c9c14fe1461021e575b5f5ffd5b6101f36101ee366004611ccb565b61053a565b005b610208610203366004611d3d565b610596565b6040516102159190611d7c565b60405180910390f35b61023d61022c366004611dd6565b600a6020525f908152604090205481565b604051908152602001610215565b6101f3610259366004611ccb565b61064e565b61028061026c366004611def565b600b6020525f908152604090205460ff1681565b6040519015158152602001610215565b6102b77f000000000000000000000000000000000000000000000000000000000000000081565b6040516001600160a01b039091168152602001610215565b61023d6102dd366004611dd6565b60096020525f908152604090205481565b6103296102fc366004611e06565b60076020525f90815260409020805460018201546002909201546001600160a01b039091169160801b9083565b604080516001600160a01b0390941684526001600160801b0319909216602084015290820152606001610215565b6101f3610365366004611e1f565b610691565b6101f3610709565b6004546102b7906001600160a01b031681565b6101f3610393366004611e52565b61074b565b6103d76103a6366004611e06565b60066020525f9081526040902080546001820154600283015460038401546004909401549293919290919060ff1685565b604051610215959493929190611f08565b6101f36103f6366004611f3b565b6107f8565b6101f36108d8565b61023d610411366004611def565b60086020525f908152604090205481565b6101f36108f1565b610432610937565b6040516102159796959493929190611f8b565b5f546001600160a01b03166102b7565b61023d60055481565b6101f361046c366004612021565b610979565b61048461047f366004611d3d565b6109c2565b604051610215919061206b565b6101f361049f366004611dd6565b610aa9565b6101f36104b23660046120ce565b610aba565b6101f36104c536600461210f565b610af0565b6101f36104d8366004612147565b610b54565b6101f36104eb366004611e1f565b610eb6565b6101f36104fe3660046121dc565b610f30565b6001546001600160a01b03166102b7565b6101f3610522366004611dd6565b611046565b6101f3610535366004611ccb565b6110b6565b816105448161113b565b61054d826111d7565b6001600160801b03198084165f9081526007602090815260408083206001015460801b909316825260069052908120805490919061058c90849061227f565b9091555050505050565b60608167ffffffffffffffff8111156105b1576105b1612292565b6040519080825280602002602001820160405280156105da578160200160208202803683370190505b5090505f5b8281101561064757600b5f8585848181106105fc576105fc6122a6565b9050602002013581526020019081526020015f205f9054906101000a900460ff1682828151811061062f5761062f6122a6565b911515602092830291909101909101526001016105df565b5092915050565b816106588161113b565b6001600160801b031982165f9081526007602052604090205461068c906001600160a01b0316610687846111d7565b611231565b505050565b8261069b8161113b565b6001600160801b031983165f9081526006602052604090206106bd81846112c7565b82816002015f8282546106d0919061227f565b925050819055508260055f8282546106e891906122ba565b90915550505f54610702906001600160a01b031684611231565b5050505050565b335f908152600960209081526040808320805490849055600a909252822080549192839261073890849061227f565b909155506107489050338261133a565b50565b856107558161113b565b5f868152600b602052604090205460ff1661078357604051631e365aeb60e01b815260040160405180910390fd5b5f868152600860205260408120549061079e878787876113b5565b9050818111156107c157604051631f01c56d60e21b815260040160405180910390fd5b5f888152600860205260408120556107ed6107e35f546001600160a01b031690565b61068783856122ba565b505050505050505050565b826108028161113b565b6001600160a01b0383165f908152600a602052604081205461082590849061145f565b90505f61083282856122ba565b6001600160a01b0386165f9081526009602052604090205490915081111561086d57604051633f8733f160e01b815260040160405180910390fd5b6001600160a01b0385165f908152600a6020526040812080548492906108949084906122ba565b90915550506001600160a01b0385165f90815260096020526040812080548392906108c09084906122ba565b909155506108d09050858261133a565b505050505050565b60405163d92e233d60e01b815260040160405180910390fd5b60015433906001600160a01b0316811461092e5760405163118cdaa760e01b81526001600160a01b03821660048201526024015b60405180910390fd5b61074881611471565b5f6060805f5f5f606061094861148a565b6109506114ba565b604080515f80825260208201909252600f60f81b9b939a50919850469750309650945092509050565b846109838161113b565b6001600160801b031985165f9081526006602052604090206109a581846112c7565b6109af81856114e5565b6109b9858561133a565b50505050505050565b604080515f8152602081019091526060908267ffffffffffffffff8111156109ec576109ec612292565b604051908082528060200260200182016040528015610a1f57816020015b6060815260200190600190039081610a0a5790505b5091505f5b83811015610aa057610a7b30868684818110610a4257610a426122a6565b9050602002810190610a5491906122cd565b85604051602001610a6793929190612310565b604051602081830303815290604052611564565b838281518110610a8d57610a8d6122a6565b6020908102919091010152600101610a24565b50505b92915050565b610ab16115fd565b6107488161162b565b83610ac48161113b565b6001600160801b031984165f908152600660205260409020610ae690836114e5565b6107028383611231565b83610afa8161113b565b6001600160801b031984165f908152600660205260409020610b1c81856112c7565b8060030154815f015f828254610b32919061227f565b90915550505f6003820155610b4781846114e5565b6003019190915550505050565b610b5c61169b565b604080517f3be7e79179828a6a8f6aaadd4cea6a29f3a402e712093f017ac3611a95ffe87160208201526001600160801b031980881692820192909252908516606082015233608082015260a081018490525f90610bd29060c001604051602081830303815290604052805190602001206116b6565b600454604080516020601f87018190048102820181019092528581529293506001600160a01b0390911691610c239184919087908790819084018382808284375f920191909152506116e292505050565b6001600160a01b031614610c4a5760405163779a6f4160e01b815260040160405180910390fd5b6001600160801b031986165f908152600760205260409020546001600160a01b031615610c8a57604051630d70a0e360e41b815260040160405180910390fd5b60408051606081018252338082526001600160801b031988811660208085018281528587018b81528d85165f81815260078552899020975188546001600160a01b0319166001600160a01b03909116178855915160018801805490961660809190911c179094559251600290950194909455935188815291939290917fe4d6c8392267d6085783f0f93bd2b3614724762ff76300fad37fabddbf3a135c910160405180910390a46040516370a0823160e01b81523060048201525f907f00000000000000000000000000000000000000000000000000000000000000006001600160a01b0316906370a0823190602401602060405180830381865afa158015610d95573d5f5f3e3d5ffd5b505050506040513d601f19601f82011682018060405250810190610db99190612333565b9050610df06001600160a01b037f00000000000000000000000000000000000000000000000000000000000000001633308861170a565b610dfa858261227f565b6040516370a0823160e01b81523060048201527f00000000000000000000000000000000000000000000000000000000000000006001600160a01b0316906370a0823190602401602060405180830381865afa158015610e5c573d5f5f3e3d5ffd5b505050506040513d601f19601f82011682018060405250810190610e809190612333565b14610e9e57604051631dc418c360e31b815260040160405180910390fd5b505061070260015f5160206123595f395f51905f5255565b82610ec08161113b565b6001600160801b031983165f90815260066020526040902060028101546001820154610eec91906122ba565b60055f828254610efc91906122ba565b909155505060028101546001820155610f1581846114e5565b5f858152600860205260409020839055610702846002611740565b6004546001600160a01b03163314610f5b57604051631f0853c160e21b815260040160405180910390fd5b6001600160801b031986165f9081526006602052604090207f00000000000000000000000000000000000000000000000000000000000000006001600160a01b0390811690831614610fc057604051635079ff7560e11b815260040160405180910390fd5b6002600482015460ff166002811115610fdb57610fdb611ed4565b03610ff957604051631531d76560e11b815260040160405180910390fd5b6001810154815461100a91906122ba565b611016878787876113b5565b1461103457604051631f01c56d60e21b815260040160405180910390fd5b600181015481556109b9876002611740565b61104e6115fd565b600180546001600160a01b0383166001600160a01b0319909116811790915561107e5f546001600160a01b031690565b6001600160a01b03167f38d16b8cac22d99fc7c124b9cd0de2d3fa1faef420bfe791d8c362d765e2270060405160405180910390a350565b816110c08161113b565b6001600160801b031982165f908152600660205260409020600181015481541480156110ee57506003810154155b61110b576040516332e7879360e01b815260040160405180910390fd5b5f600482015460ff16600281111561112557611125611ed4565b0361113557611135836001611740565b50505050565b6004546001600160a01b0316331461116657604051631f0853c160e21b815260040160405180910390fd5b5f818152600b602052604090205460ff161561119557604051630bdb902160e41b815260040160405180910390fd5b5f818152600b6020526040808220805460ff191660011790555182917f18d3154e7ba84c63069fb198676788f205bca88896d2b08c6f17c821e606371891a250565b6001600160801b031981165f90815260076020526040902060020154806112115760405163034e4a7160e41b815260040160405180910390fd5b6001600160801b03199091165f9081526007602052604081206002015590565b6001600160a01b0382166112585760405163d92e233d60e01b815260040160405180910390fd5b6001600160a01b0382165f908152600960205260408120805483929061127f90849061227f565b90915550506040518181526001600160a01b038316907f9c9e0cdb1670e88302408e5b941dc636f63a3293204694bb68910fcf3d9305f3906020015b60405180910390a25050565b5f6112ea82846002015485600101546112e091906122ba565b8103908111150290565b90506112f683826114e5565b80835f015f828254611308919061227f565b9250508190555080836001015f828254611322919061227f565b925050819055508060055f82825461058c919061227f565b61134261169b565b80158061137e575061137e6001600160a01b037f00000000000000000000000000000000000000000000000000000000000000001683836117c0565b61139b57604051631edea2ad60e21b815260040160405180910390fd5b6113b160015f5160206123595f395f51905f5255565b5050565b5f8382146113d657604051631f01c56d60e21b815260040160405180910390fd5b5f5b84811015611456576114288686838181106113f5576113f56122a6565b905060200201602081019061140a9190611dd6565b85858481811061141c5761141c6122a6565b90506020020135611231565b83838281811061143a5761143a6122a6565b905060200201358261144c919061227f565b91506001016113d8565b50949350505050565b5f8282188284100282185b9392505050565b600180546001600160a01b0319169055610748816117d5565b60606114b57f0000000000000000000000000000000000000000000000000000000000000000611824565b905090565b60606114b57f0000000000000000000000000000000000000000000000000000000000000000611824565b5f6114f482846003015461145f565b60018401548454919250611507916122ba565b61151182846122ba565b11156115305760405163379b8ab560e01b815260040160405180910390fd5b80836003015f82825461154391906122ba565b90915550611553905081836122ba565b835f015f82825461058c91906122ba565b60605f6115718484611861565b905080801561159257505f3d118061159257505f846001600160a01b03163b115b156115a75761159f611874565b915050610aa3565b80156115d157604051639996b31560e01b81526001600160a01b0385166004820152602401610925565b3d156115e4576115df61188d565b610647565b60405163d6bda27560e01b815260040160405180910390fd5b5f546001600160a01b031633146116295760405163118cdaa760e01b8152336004820152602401610925565b565b6001600160a01b0381166116525760405163d92e233d60e01b815260040160405180910390fd5b600480546001600160a01b0319166001600160a01b0383169081179091556040517f4721129e0e676ed6a92909bb24e853ccdd63ad72280cc2e974e38e480e0e6e54905f90a250565b6116a3611898565b60025f5160206123595f395f51905f5255565b5f610aa36116c26118c7565b8360405161190160f01b8152600281019290925260228201526042902090565b5f5f5f5f6116f086866119f0565b9250925092506117008282611a39565b5090949350505050565b611718848484846001611af1565b61113557604051635274afe760e01b81526001600160a01b0385166004820152602401610925565b6001600160801b031982165f908152600660205260409020600401805482919060ff1916600183600281111561177857611778611ed4565b0217905550816fffffffffffffffffffffffffffffffff19167fe1c1be4699a0080fc1a90a1c8cef7c7da18ef4778c960f76f5ebba8a814df1a6826040516112bb919061234a565b5f6117cd8484845f611b5e565b949350505050565b5f80546001600160a01b038381166001600160a01b0319831681178455604051919092169283917f8be0079c531659141344cd1fd0a4f28419497f9722a3daafe3b4186f6b6457e09190a35050565b60605f61183083611bc0565b6040805160208082528183019092529192505f91906020820181803683375050509182525060208101929092525090565b5f5f5f835160208501865af49392505050565b6040513d81523d5f602083013e3d602001810160405290565b6040513d5f823e3d81fd5b5f5160206123595f395f51905f525460020361162957604051633ee5aeb560e01b815260040160405180910390fd5b5f306001600160a01b037f00000000000000000000000000000000000000000000000000000000000000001614801561191f57507f000000000000000000000000000000000000000000000000000000000000000046145b1561194957507f000000000000000000000000000000000000000000000000000000000000000090565b6114b5604080517f8b73c3c69bb8fe3d512ecc4cf759cc79239f7b179b0ffacaa9a75d522b39400f60208201527f0000000000000000000000000000000000000000000000000000000000000000918101919091527f000000000000000000000000000000000000000000000000000000000000000060608201524660808201523060a08201525f9060c00160405160208183030381529060405280519060200120905090565b5f5f5f8351604103611a27576020840151604085015160608601515f1a611a1988828585611be7565b955095509550505050611a32565b505081515f91506002905b9250925092565b5f826003811115611a4c57611a4c611ed4565b03611a55575050565b6001826003811115611a6957611a69611ed4565b03611a875760405163f645eedf60e01b815260040160405180910390fd5b6002826003811115611a9b57611a9b611ed4565b03611abc5760405163fce698f760e01b815260048101829052602401610925565b6003826003811115611ad057611ad0611ed4565b036113b1576040516335e2f38360e21b815260048101829052602401610925565b6040516323b872dd60e01b5f8181526001600160a01b038781166004528616602452604485905291602083606481808c5af1925060015f51148316611b4d578383151615611b41573d5f823e3d81fd5b5f883b113d1516831692505b604052505f60605295945050505050565b60405163a9059cbb60e01b5f8181526001600160a01b038616600452602485905291602083604481808b5af1925060015f51148316611bb4578383151615611ba8573d5f823e3d81fd5b5f873b113d1516831692505b60405250949350505050565b5f60ff8216601f811115610aa357604051632cd44ac360e21b815260040160405180910390fd5b5f80807f7fffffffffffffffffffffffffffffff5d576e7357a4501ddfe92f46681b20a0841115611c2057505f91506003905082611ca5565b604080515f808252602082018084528a905260ff891692820192909252606081018790526080810186905260019060a0016020604051602081039080840390855afa158015611c71573d5f5f3e3d5ffd5b5050604051601f1901519150506001600160a01b038116611c9c57505f925060019150829050611ca5565b92505f91508190505b9450945094915050565b80356001600160801b031981168114611cc6575f5ffd5b919050565b5f5f60408385031215611cdc575f5ffd5b82359150611cec60208401611caf565b90509250929050565b5f5f83601f840112611d05575f5ffd5b50813567ffffffffffffffff811115611d1c575f5ffd5b6020830191508360208260051b8501011115611d36575f5ffd5b9250929050565b5f5f60208385031215611d4e575f5ffd5b823567ffffffffffffffff811115611d64575f5ffd5b611d7085828601611cf5565b90969095509350505050565b602080825282518282018190525f918401906040840190835b81811015611db55783511515835260209384019390920191600101611d95565b509095945050505050565b80356001600160a01b0381168114611cc6575f5ffd5b5f60208284031215611de6575f5ffd5b61146a82611dc0565b5f60208284031215611dff575f5ffd5b5035919050565b5f60208284031215611e16575f5ffd5b61146a82611caf565b5f5f5f60608486031215611e31575f5ffd5b83359250611e4160208501611caf565b929592945050506040919091013590565b5f5f5f5f5f5f60808789031215611e67575f5ffd5b8635955060208701359450604087013567ffffffffffffffff811115611e8b575f5ffd5b611e9789828a01611cf5565b909550935050606087013567ffffffffffffffff811115611eb6575f5ffd5b611ec289828a01611cf5565b979a9699509497509295939492505050565b634e487b7160e01b5f52602160045260245ffd5b60038110611f0457634e487b7160e01b5f52602160045260245ffd5b9052565b5f60a082019050868252856020830152846040830152836060830152611f316080830184611ee8565b9695505050505050565b5f5f5f60608486031215611f4d575f5ffd5b83359250611e4160208501611dc0565b5f81518084528060208401602086015e5f602082860101526020601f19601f83011685010191505092915050565b60ff60f81b8816815260e060208201525f611fa960e0830189611f5d565b8281036040840152611fbb8189611f5d565b606084018890526001600160a01b038716608085015260a0840186905283810360c0850152845180825260208087019350909101905f5b81811015612010578351835260209384019390920191600101611ff2565b50909b9a5050505050505050505050565b5f5f5f5f5f60a08688031215612035575f5ffd5b8535945061204560208701611caf565b935061205360408701611dc0565b94979396509394606081013594506080013592915050565b5f602082016020835280845180835260408501915060408160051b8601019250602086015f5b828110156120c257603f198786030184526120ad858351611f5d565b94506020938401939190910190600101612091565b50929695505050505050565b5f5f5f5f608085870312156120e1575f5ffd5b843593506120f160208601611caf565b92506120ff60408601611dc0565b9396929550929360600135925050565b5f5f5f5f60808587031215612122575f5ffd5b8435935061213260208601611caf565b93969395505050506040820135916060013590565b5f5f5f5f5f6080868803121561215b575f5ffd5b61216486611caf565b945061217260208701611caf565b935060408601359250606086013567ffffffffffffffff811115612194575f5ffd5b8601601f810188136121a4575f5ffd5b803567ffffffffffffffff8111156121ba575f5ffd5b8860208284010111156121cb575f5ffd5b959894975092955050506020019190565b5f5f5f5f5f5f608087890312156121f1575f5ffd5b6121fa87611caf565b9550602087013567ffffffffffffffff811115612215575f5ffd5b61222189828a01611cf5565b909650945050604087013567ffffffffffffffff811115612240575f5ffd5b61224c89828a01611cf5565b909450925061225f905060608801611dc0565b90509295509295509295565b634e487b7160e01b5f52601160045260245ffd5b80820180821115610aa357610aa361226b565b634e487b7160e01b5f52604160045260245ffd5b634e487b7160e01b5f52603260045260245ffd5b81810381811115610aa357610aa361226b565b5f5f8335601e198436030181126122e2575f5ffd5b83018035915067ffffffffffffffff8211156122fc575f5ffd5b602001915036819003821315611d36575f5ffd5b828482375f8382015f815283518060208601835e5f910190815295945050505050565b5f60208284031215612343575f5ffd5b5051919050565b60208101610aa38284611ee856fe9b779b17422d0df92223018b32b4d1fa46e071723d6817e2486d003becc55f00a164736f6c6343000825000a",
}

// VaultV1 is an auto generated Go binding around an Ethereum contract.
type VaultV1 struct {
	abi abi.ABI
}

// NewVaultV1 creates a new instance of VaultV1.
func NewVaultV1() *VaultV1 {
	parsed, err := VaultV1MetaData.ParseABI()
	if err != nil {
		panic(errors.New("invalid ABI: " + err.Error()))
	}
	return &VaultV1{abi: *parsed}
}

// Instance creates a wrapper for a deployed contract instance at the given address.
// Use this to create the instance object passed to abigen v2 library functions Call, Transact, etc.
func (c *VaultV1) Instance(backend bind.ContractBackend, addr common.Address) *bind.BoundContract {
	return bind.NewBoundContract(addr, c.abi, backend, backend, backend)
}

// PackConstructor is the Go binding used to pack the parameters required for
// contract deployment.
//
// Solidity: constructor(address asset_, address owner_, address operator_) returns()
func (vaultV1 *VaultV1) PackConstructor(asset_ common.Address, owner_ common.Address, operator_ common.Address) []byte {
	enc, err := vaultV1.abi.Pack("", asset_, owner_, operator_)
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
func (vaultV1 *VaultV1) PackAcceptDeposit(operationId [32]byte, intentId [16]byte) []byte {
	enc, err := vaultV1.abi.Pack("acceptDeposit", operationId, intentId)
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
func (vaultV1 *VaultV1) TryPackAcceptDeposit(operationId [32]byte, intentId [16]byte) ([]byte, error) {
	return vaultV1.abi.Pack("acceptDeposit", operationId, intentId)
}

// PackAcceptOwnership is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x79ba5097.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function acceptOwnership() returns()
func (vaultV1 *VaultV1) PackAcceptOwnership() []byte {
	enc, err := vaultV1.abi.Pack("acceptOwnership")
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
func (vaultV1 *VaultV1) TryPackAcceptOwnership() ([]byte, error) {
	return vaultV1.abi.Pack("acceptOwnership")
}

// PackAccumulatedRake is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa2c5d43f.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function accumulatedRake() view returns(uint256)
func (vaultV1 *VaultV1) PackAccumulatedRake() []byte {
	enc, err := vaultV1.abi.Pack("accumulatedRake")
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
func (vaultV1 *VaultV1) TryPackAccumulatedRake() ([]byte, error) {
	return vaultV1.abi.Pack("accumulatedRake")
}

// UnpackAccumulatedRake is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xa2c5d43f.
//
// Solidity: function accumulatedRake() view returns(uint256)
func (vaultV1 *VaultV1) UnpackAccumulatedRake(data []byte) (*big.Int, error) {
	out, err := vaultV1.abi.Unpack("accumulatedRake", data)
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
func (vaultV1 *VaultV1) PackAreDone(operationIds [][32]byte) []byte {
	enc, err := vaultV1.abi.Pack("areDone", operationIds)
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
func (vaultV1 *VaultV1) TryPackAreDone(operationIds [][32]byte) ([]byte, error) {
	return vaultV1.abi.Pack("areDone", operationIds)
}

// UnpackAreDone is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x17c30fea.
//
// Solidity: function areDone(bytes32[] operationIds) view returns(bool[] answers)
func (vaultV1 *VaultV1) UnpackAreDone(data []byte) ([]bool, error) {
	out, err := vaultV1.abi.Unpack("areDone", data)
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
func (vaultV1 *VaultV1) PackAsset() []byte {
	enc, err := vaultV1.abi.Pack("asset")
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
func (vaultV1 *VaultV1) TryPackAsset() ([]byte, error) {
	return vaultV1.abi.Pack("asset")
}

// UnpackAsset is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x38d52e0f.
//
// Solidity: function asset() view returns(address)
func (vaultV1 *VaultV1) UnpackAsset(data []byte) (common.Address, error) {
	out, err := vaultV1.abi.Unpack("asset", data)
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
func (vaultV1 *VaultV1) PackClaim() []byte {
	enc, err := vaultV1.abi.Pack("claim")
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
func (vaultV1 *VaultV1) TryPackClaim() ([]byte, error) {
	return vaultV1.abi.Pack("claim")
}

// PackClaimable is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x402914f5.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function claimable(address payee) view returns(uint256)
func (vaultV1 *VaultV1) PackClaimable(payee common.Address) []byte {
	enc, err := vaultV1.abi.Pack("claimable", payee)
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
func (vaultV1 *VaultV1) TryPackClaimable(payee common.Address) ([]byte, error) {
	return vaultV1.abi.Pack("claimable", payee)
}

// UnpackClaimable is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x402914f5.
//
// Solidity: function claimable(address payee) view returns(uint256)
func (vaultV1 *VaultV1) UnpackClaimable(data []byte) (*big.Int, error) {
	out, err := vaultV1.abi.Unpack("claimable", data)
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
func (vaultV1 *VaultV1) PackClaimedAhead(payee common.Address) []byte {
	enc, err := vaultV1.abi.Pack("claimedAhead", payee)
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
func (vaultV1 *VaultV1) TryPackClaimedAhead(payee common.Address) ([]byte, error) {
	return vaultV1.abi.Pack("claimedAhead", payee)
}

// UnpackClaimedAhead is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x2c9c14fe.
//
// Solidity: function claimedAhead(address payee) view returns(uint256)
func (vaultV1 *VaultV1) UnpackClaimedAhead(data []byte) (*big.Int, error) {
	out, err := vaultV1.abi.Unpack("claimedAhead", data)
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
func (vaultV1 *VaultV1) PackCloseTable(operationId [32]byte, tableId [16]byte) []byte {
	enc, err := vaultV1.abi.Pack("closeTable", operationId, tableId)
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
func (vaultV1 *VaultV1) TryPackCloseTable(operationId [32]byte, tableId [16]byte) ([]byte, error) {
	return vaultV1.abi.Pack("closeTable", operationId, tableId)
}

// PackCollectRake is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x4da87d5a.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function collectRake(bytes32 operationId, bytes16 tableId, uint256 amount) returns()
func (vaultV1 *VaultV1) PackCollectRake(operationId [32]byte, tableId [16]byte, amount *big.Int) []byte {
	enc, err := vaultV1.abi.Pack("collectRake", operationId, tableId, amount)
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
func (vaultV1 *VaultV1) TryPackCollectRake(operationId [32]byte, tableId [16]byte, amount *big.Int) ([]byte, error) {
	return vaultV1.abi.Pack("collectRake", operationId, tableId, amount)
}

// PackDeposit is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xcc495773.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function deposit(bytes16 intentId, bytes16 tableId, uint256 amount, bytes invitation) returns()
func (vaultV1 *VaultV1) PackDeposit(intentId [16]byte, tableId [16]byte, amount *big.Int, invitation []byte) []byte {
	enc, err := vaultV1.abi.Pack("deposit", intentId, tableId, amount, invitation)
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
func (vaultV1 *VaultV1) TryPackDeposit(intentId [16]byte, tableId [16]byte, amount *big.Int, invitation []byte) ([]byte, error) {
	return vaultV1.abi.Pack("deposit", intentId, tableId, amount, invitation)
}

// PackDeposits is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x47d65d5b.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function deposits(bytes16 intentId) view returns(address payer, bytes16 tableId, uint256 waiting)
func (vaultV1 *VaultV1) PackDeposits(intentId [16]byte) []byte {
	enc, err := vaultV1.abi.Pack("deposits", intentId)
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
func (vaultV1 *VaultV1) TryPackDeposits(intentId [16]byte) ([]byte, error) {
	return vaultV1.abi.Pack("deposits", intentId)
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
func (vaultV1 *VaultV1) UnpackDeposits(data []byte) (DepositsOutput, error) {
	out, err := vaultV1.abi.Unpack("deposits", data)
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
func (vaultV1 *VaultV1) PackDone(operationId [32]byte) []byte {
	enc, err := vaultV1.abi.Pack("done", operationId)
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
func (vaultV1 *VaultV1) TryPackDone(operationId [32]byte) ([]byte, error) {
	return vaultV1.abi.Pack("done", operationId)
}

// UnpackDone is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x388a3cf5.
//
// Solidity: function done(bytes32 operationId) view returns(bool)
func (vaultV1 *VaultV1) UnpackDone(data []byte) (bool, error) {
	out, err := vaultV1.abi.Unpack("done", data)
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
func (vaultV1 *VaultV1) PackEip712Domain() []byte {
	enc, err := vaultV1.abi.Pack("eip712Domain")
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
func (vaultV1 *VaultV1) TryPackEip712Domain() ([]byte, error) {
	return vaultV1.abi.Pack("eip712Domain")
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
func (vaultV1 *VaultV1) UnpackEip712Domain(data []byte) (Eip712DomainOutput, error) {
	out, err := vaultV1.abi.Unpack("eip712Domain", data)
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
func (vaultV1 *VaultV1) PackHold(operationId [32]byte, tableId [16]byte, amount *big.Int) []byte {
	enc, err := vaultV1.abi.Pack("hold", operationId, tableId, amount)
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
func (vaultV1 *VaultV1) TryPackHold(operationId [32]byte, tableId [16]byte, amount *big.Int) ([]byte, error) {
	return vaultV1.abi.Pack("hold", operationId, tableId, amount)
}

// PackHolds is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x7175a3c2.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function holds(bytes32 holdId) view returns(uint256)
func (vaultV1 *VaultV1) PackHolds(holdId [32]byte) []byte {
	enc, err := vaultV1.abi.Pack("holds", holdId)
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
func (vaultV1 *VaultV1) TryPackHolds(holdId [32]byte) ([]byte, error) {
	return vaultV1.abi.Pack("holds", holdId)
}

// UnpackHolds is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x7175a3c2.
//
// Solidity: function holds(bytes32 holdId) view returns(uint256)
func (vaultV1 *VaultV1) UnpackHolds(data []byte) (*big.Int, error) {
	out, err := vaultV1.abi.Unpack("holds", data)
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
func (vaultV1 *VaultV1) PackMulticall(data [][]byte) []byte {
	enc, err := vaultV1.abi.Pack("multicall", data)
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
func (vaultV1 *VaultV1) TryPackMulticall(data [][]byte) ([]byte, error) {
	return vaultV1.abi.Pack("multicall", data)
}

// UnpackMulticall is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xac9650d8.
//
// Solidity: function multicall(bytes[] data) returns(bytes[] results)
func (vaultV1 *VaultV1) UnpackMulticall(data []byte) ([][]byte, error) {
	out, err := vaultV1.abi.Unpack("multicall", data)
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
func (vaultV1 *VaultV1) PackOperator() []byte {
	enc, err := vaultV1.abi.Pack("operator")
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
func (vaultV1 *VaultV1) TryPackOperator() ([]byte, error) {
	return vaultV1.abi.Pack("operator")
}

// UnpackOperator is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x570ca735.
//
// Solidity: function operator() view returns(address)
func (vaultV1 *VaultV1) UnpackOperator(data []byte) (common.Address, error) {
	out, err := vaultV1.abi.Unpack("operator", data)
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
func (vaultV1 *VaultV1) PackOwner() []byte {
	enc, err := vaultV1.abi.Pack("owner")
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
func (vaultV1 *VaultV1) TryPackOwner() ([]byte, error) {
	return vaultV1.abi.Pack("owner")
}

// UnpackOwner is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x8da5cb5b.
//
// Solidity: function owner() view returns(address)
func (vaultV1 *VaultV1) UnpackOwner(data []byte) (common.Address, error) {
	out, err := vaultV1.abi.Unpack("owner", data)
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
func (vaultV1 *VaultV1) PackPayClaim(operationId [32]byte, player common.Address, amount *big.Int) []byte {
	enc, err := vaultV1.abi.Pack("payClaim", operationId, player, amount)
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
func (vaultV1 *VaultV1) TryPackPayClaim(operationId [32]byte, player common.Address, amount *big.Int) ([]byte, error) {
	return vaultV1.abi.Pack("payClaim", operationId, player, amount)
}

// PackPendingOwner is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xe30c3978.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function pendingOwner() view returns(address)
func (vaultV1 *VaultV1) PackPendingOwner() []byte {
	enc, err := vaultV1.abi.Pack("pendingOwner")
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
func (vaultV1 *VaultV1) TryPackPendingOwner() ([]byte, error) {
	return vaultV1.abi.Pack("pendingOwner")
}

// UnpackPendingOwner is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xe30c3978.
//
// Solidity: function pendingOwner() view returns(address)
func (vaultV1 *VaultV1) UnpackPendingOwner(data []byte) (common.Address, error) {
	out, err := vaultV1.abi.Unpack("pendingOwner", data)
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
func (vaultV1 *VaultV1) PackPrepareEscape(operationId [32]byte, tableId [16]byte, rake *big.Int, unseated *big.Int) []byte {
	enc, err := vaultV1.abi.Pack("prepareEscape", operationId, tableId, rake, unseated)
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
func (vaultV1 *VaultV1) TryPackPrepareEscape(operationId [32]byte, tableId [16]byte, rake *big.Int, unseated *big.Int) ([]byte, error) {
	return vaultV1.abi.Pack("prepareEscape", operationId, tableId, rake, unseated)
}

// PackReleaseHold is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x5877106a.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function releaseHold(bytes32 operationId, bytes32 holdId, address[] players, uint256[] amounts) returns()
func (vaultV1 *VaultV1) PackReleaseHold(operationId [32]byte, holdId [32]byte, players []common.Address, amounts []*big.Int) []byte {
	enc, err := vaultV1.abi.Pack("releaseHold", operationId, holdId, players, amounts)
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
func (vaultV1 *VaultV1) TryPackReleaseHold(operationId [32]byte, holdId [32]byte, players []common.Address, amounts []*big.Int) ([]byte, error) {
	return vaultV1.abi.Pack("releaseHold", operationId, holdId, players, amounts)
}

// PackRenounceOwnership is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x715018a6.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function renounceOwnership() pure returns()
func (vaultV1 *VaultV1) PackRenounceOwnership() []byte {
	enc, err := vaultV1.abi.Pack("renounceOwnership")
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
func (vaultV1 *VaultV1) TryPackRenounceOwnership() ([]byte, error) {
	return vaultV1.abi.Pack("renounceOwnership")
}

// PackReturnDeposit is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x382630c4.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function returnDeposit(bytes32 operationId, bytes16 intentId) returns()
func (vaultV1 *VaultV1) PackReturnDeposit(operationId [32]byte, intentId [16]byte) []byte {
	enc, err := vaultV1.abi.Pack("returnDeposit", operationId, intentId)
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
func (vaultV1 *VaultV1) TryPackReturnDeposit(operationId [32]byte, intentId [16]byte) ([]byte, error) {
	return vaultV1.abi.Pack("returnDeposit", operationId, intentId)
}

// PackSetAside is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xbb08993c.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function setAside(bytes32 operationId, bytes16 tableId, address player, uint256 amount) returns()
func (vaultV1 *VaultV1) PackSetAside(operationId [32]byte, tableId [16]byte, player common.Address, amount *big.Int) []byte {
	enc, err := vaultV1.abi.Pack("setAside", operationId, tableId, player, amount)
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
func (vaultV1 *VaultV1) TryPackSetAside(operationId [32]byte, tableId [16]byte, player common.Address, amount *big.Int) ([]byte, error) {
	return vaultV1.abi.Pack("setAside", operationId, tableId, player, amount)
}

// PackSetOperator is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xb3ab15fb.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function setOperator(address operator_) returns()
func (vaultV1 *VaultV1) PackSetOperator(operator common.Address) []byte {
	enc, err := vaultV1.abi.Pack("setOperator", operator)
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
func (vaultV1 *VaultV1) TryPackSetOperator(operator common.Address) ([]byte, error) {
	return vaultV1.abi.Pack("setOperator", operator)
}

// PackSettle is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa90cc374.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function settle(bytes32 operationId, bytes16 tableId, address player, uint256 amount, uint256 rake) returns()
func (vaultV1 *VaultV1) PackSettle(operationId [32]byte, tableId [16]byte, player common.Address, amount *big.Int, rake *big.Int) []byte {
	enc, err := vaultV1.abi.Pack("settle", operationId, tableId, player, amount, rake)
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
func (vaultV1 *VaultV1) TryPackSettle(operationId [32]byte, tableId [16]byte, player common.Address, amount *big.Int, rake *big.Int) ([]byte, error) {
	return vaultV1.abi.Pack("settle", operationId, tableId, player, amount, rake)
}

// PackTableEscape is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xd420456e.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function tableEscape(bytes16 tableId, address[] players, uint256[] amounts, address token) returns()
func (vaultV1 *VaultV1) PackTableEscape(tableId [16]byte, players []common.Address, amounts []*big.Int, token common.Address) []byte {
	enc, err := vaultV1.abi.Pack("tableEscape", tableId, players, amounts, token)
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
func (vaultV1 *VaultV1) TryPackTableEscape(tableId [16]byte, players []common.Address, amounts []*big.Int, token common.Address) ([]byte, error) {
	return vaultV1.abi.Pack("tableEscape", tableId, players, amounts, token)
}

// PackTables is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x5ed2e566.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function tables(bytes16 tableId) view returns(uint256 pool, uint256 settledRake, uint256 collectedRake, uint256 unseated, uint8 status)
func (vaultV1 *VaultV1) PackTables(tableId [16]byte) []byte {
	enc, err := vaultV1.abi.Pack("tables", tableId)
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
func (vaultV1 *VaultV1) TryPackTables(tableId [16]byte) ([]byte, error) {
	return vaultV1.abi.Pack("tables", tableId)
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
func (vaultV1 *VaultV1) UnpackTables(data []byte) (TablesOutput, error) {
	out, err := vaultV1.abi.Unpack("tables", data)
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
func (vaultV1 *VaultV1) PackTransferOwnership(newOwner common.Address) []byte {
	enc, err := vaultV1.abi.Pack("transferOwnership", newOwner)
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
func (vaultV1 *VaultV1) TryPackTransferOwnership(newOwner common.Address) ([]byte, error) {
	return vaultV1.abi.Pack("transferOwnership", newOwner)
}

// VaultV1Credited represents a Credited event raised by the VaultV1 contract.
type VaultV1Credited struct {
	Payee  common.Address
	Amount *big.Int
	Raw    *types.Log // Blockchain specific contextual infos
}

const VaultV1CreditedEventName = "Credited"

// ContractEventName returns the user-defined event name.
func (VaultV1Credited) ContractEventName() string {
	return VaultV1CreditedEventName
}

// UnpackCreditedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Credited(address indexed payee, uint256 amount)
func (vaultV1 *VaultV1) UnpackCreditedEvent(log *types.Log) (*VaultV1Credited, error) {
	event := "Credited"
	if len(log.Topics) == 0 || log.Topics[0] != vaultV1.abi.Events[event].ID {
		return nil, errors.New("event signature mismatch")
	}
	out := new(VaultV1Credited)
	if len(log.Data) > 0 {
		if err := vaultV1.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range vaultV1.abi.Events[event].Inputs {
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

// VaultV1Deposited represents a Deposited event raised by the VaultV1 contract.
type VaultV1Deposited struct {
	IntentId [16]byte
	TableId  [16]byte
	Payer    common.Address
	Amount   *big.Int
	Raw      *types.Log // Blockchain specific contextual infos
}

const VaultV1DepositedEventName = "Deposited"

// ContractEventName returns the user-defined event name.
func (VaultV1Deposited) ContractEventName() string {
	return VaultV1DepositedEventName
}

// UnpackDepositedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Deposited(bytes16 indexed intentId, bytes16 indexed tableId, address indexed payer, uint256 amount)
func (vaultV1 *VaultV1) UnpackDepositedEvent(log *types.Log) (*VaultV1Deposited, error) {
	event := "Deposited"
	if len(log.Topics) == 0 || log.Topics[0] != vaultV1.abi.Events[event].ID {
		return nil, errors.New("event signature mismatch")
	}
	out := new(VaultV1Deposited)
	if len(log.Data) > 0 {
		if err := vaultV1.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range vaultV1.abi.Events[event].Inputs {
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

// VaultV1Done represents a Done event raised by the VaultV1 contract.
type VaultV1Done struct {
	OperationId [32]byte
	Raw         *types.Log // Blockchain specific contextual infos
}

const VaultV1DoneEventName = "Done"

// ContractEventName returns the user-defined event name.
func (VaultV1Done) ContractEventName() string {
	return VaultV1DoneEventName
}

// UnpackDoneEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Done(bytes32 indexed operationId)
func (vaultV1 *VaultV1) UnpackDoneEvent(log *types.Log) (*VaultV1Done, error) {
	event := "Done"
	if len(log.Topics) == 0 || log.Topics[0] != vaultV1.abi.Events[event].ID {
		return nil, errors.New("event signature mismatch")
	}
	out := new(VaultV1Done)
	if len(log.Data) > 0 {
		if err := vaultV1.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range vaultV1.abi.Events[event].Inputs {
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

// VaultV1EIP712DomainChanged represents a EIP712DomainChanged event raised by the VaultV1 contract.
type VaultV1EIP712DomainChanged struct {
	Raw *types.Log // Blockchain specific contextual infos
}

const VaultV1EIP712DomainChangedEventName = "EIP712DomainChanged"

// ContractEventName returns the user-defined event name.
func (VaultV1EIP712DomainChanged) ContractEventName() string {
	return VaultV1EIP712DomainChangedEventName
}

// UnpackEIP712DomainChangedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event EIP712DomainChanged()
func (vaultV1 *VaultV1) UnpackEIP712DomainChangedEvent(log *types.Log) (*VaultV1EIP712DomainChanged, error) {
	event := "EIP712DomainChanged"
	if len(log.Topics) == 0 || log.Topics[0] != vaultV1.abi.Events[event].ID {
		return nil, errors.New("event signature mismatch")
	}
	out := new(VaultV1EIP712DomainChanged)
	if len(log.Data) > 0 {
		if err := vaultV1.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range vaultV1.abi.Events[event].Inputs {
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

// VaultV1Ended represents a Ended event raised by the VaultV1 contract.
type VaultV1Ended struct {
	TableId [16]byte
	Status  uint8
	Raw     *types.Log // Blockchain specific contextual infos
}

const VaultV1EndedEventName = "Ended"

// ContractEventName returns the user-defined event name.
func (VaultV1Ended) ContractEventName() string {
	return VaultV1EndedEventName
}

// UnpackEndedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Ended(bytes16 indexed tableId, uint8 status)
func (vaultV1 *VaultV1) UnpackEndedEvent(log *types.Log) (*VaultV1Ended, error) {
	event := "Ended"
	if len(log.Topics) == 0 || log.Topics[0] != vaultV1.abi.Events[event].ID {
		return nil, errors.New("event signature mismatch")
	}
	out := new(VaultV1Ended)
	if len(log.Data) > 0 {
		if err := vaultV1.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range vaultV1.abi.Events[event].Inputs {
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

// VaultV1OperatorChanged represents a OperatorChanged event raised by the VaultV1 contract.
type VaultV1OperatorChanged struct {
	Operator common.Address
	Raw      *types.Log // Blockchain specific contextual infos
}

const VaultV1OperatorChangedEventName = "OperatorChanged"

// ContractEventName returns the user-defined event name.
func (VaultV1OperatorChanged) ContractEventName() string {
	return VaultV1OperatorChangedEventName
}

// UnpackOperatorChangedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event OperatorChanged(address indexed operator)
func (vaultV1 *VaultV1) UnpackOperatorChangedEvent(log *types.Log) (*VaultV1OperatorChanged, error) {
	event := "OperatorChanged"
	if len(log.Topics) == 0 || log.Topics[0] != vaultV1.abi.Events[event].ID {
		return nil, errors.New("event signature mismatch")
	}
	out := new(VaultV1OperatorChanged)
	if len(log.Data) > 0 {
		if err := vaultV1.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range vaultV1.abi.Events[event].Inputs {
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

// VaultV1OwnershipTransferStarted represents a OwnershipTransferStarted event raised by the VaultV1 contract.
type VaultV1OwnershipTransferStarted struct {
	PreviousOwner common.Address
	NewOwner      common.Address
	Raw           *types.Log // Blockchain specific contextual infos
}

const VaultV1OwnershipTransferStartedEventName = "OwnershipTransferStarted"

// ContractEventName returns the user-defined event name.
func (VaultV1OwnershipTransferStarted) ContractEventName() string {
	return VaultV1OwnershipTransferStartedEventName
}

// UnpackOwnershipTransferStartedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event OwnershipTransferStarted(address indexed previousOwner, address indexed newOwner)
func (vaultV1 *VaultV1) UnpackOwnershipTransferStartedEvent(log *types.Log) (*VaultV1OwnershipTransferStarted, error) {
	event := "OwnershipTransferStarted"
	if len(log.Topics) == 0 || log.Topics[0] != vaultV1.abi.Events[event].ID {
		return nil, errors.New("event signature mismatch")
	}
	out := new(VaultV1OwnershipTransferStarted)
	if len(log.Data) > 0 {
		if err := vaultV1.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range vaultV1.abi.Events[event].Inputs {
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

// VaultV1OwnershipTransferred represents a OwnershipTransferred event raised by the VaultV1 contract.
type VaultV1OwnershipTransferred struct {
	PreviousOwner common.Address
	NewOwner      common.Address
	Raw           *types.Log // Blockchain specific contextual infos
}

const VaultV1OwnershipTransferredEventName = "OwnershipTransferred"

// ContractEventName returns the user-defined event name.
func (VaultV1OwnershipTransferred) ContractEventName() string {
	return VaultV1OwnershipTransferredEventName
}

// UnpackOwnershipTransferredEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event OwnershipTransferred(address indexed previousOwner, address indexed newOwner)
func (vaultV1 *VaultV1) UnpackOwnershipTransferredEvent(log *types.Log) (*VaultV1OwnershipTransferred, error) {
	event := "OwnershipTransferred"
	if len(log.Topics) == 0 || log.Topics[0] != vaultV1.abi.Events[event].ID {
		return nil, errors.New("event signature mismatch")
	}
	out := new(VaultV1OwnershipTransferred)
	if len(log.Data) > 0 {
		if err := vaultV1.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range vaultV1.abi.Events[event].Inputs {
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
func (vaultV1 *VaultV1) UnpackError(raw []byte) (any, error) {
	if bytes.Equal(raw[:4], vaultV1.abi.Errors["AddressEmptyCode"].ID.Bytes()[:4]) {
		return vaultV1.UnpackAddressEmptyCodeError(raw[4:])
	}
	if bytes.Equal(raw[:4], vaultV1.abi.Errors["AlreadyDone"].ID.Bytes()[:4]) {
		return vaultV1.UnpackAlreadyDoneError(raw[4:])
	}
	if bytes.Equal(raw[:4], vaultV1.abi.Errors["AlreadyEscaped"].ID.Bytes()[:4]) {
		return vaultV1.UnpackAlreadyEscapedError(raw[4:])
	}
	if bytes.Equal(raw[:4], vaultV1.abi.Errors["AlreadyPaid"].ID.Bytes()[:4]) {
		return vaultV1.UnpackAlreadyPaidError(raw[4:])
	}
	if bytes.Equal(raw[:4], vaultV1.abi.Errors["ClaimTooSmall"].ID.Bytes()[:4]) {
		return vaultV1.UnpackClaimTooSmallError(raw[4:])
	}
	if bytes.Equal(raw[:4], vaultV1.abi.Errors["ECDSAInvalidSignature"].ID.Bytes()[:4]) {
		return vaultV1.UnpackECDSAInvalidSignatureError(raw[4:])
	}
	if bytes.Equal(raw[:4], vaultV1.abi.Errors["ECDSAInvalidSignatureLength"].ID.Bytes()[:4]) {
		return vaultV1.UnpackECDSAInvalidSignatureLengthError(raw[4:])
	}
	if bytes.Equal(raw[:4], vaultV1.abi.Errors["ECDSAInvalidSignatureS"].ID.Bytes()[:4]) {
		return vaultV1.UnpackECDSAInvalidSignatureSError(raw[4:])
	}
	if bytes.Equal(raw[:4], vaultV1.abi.Errors["FailedCall"].ID.Bytes()[:4]) {
		return vaultV1.UnpackFailedCallError(raw[4:])
	}
	if bytes.Equal(raw[:4], vaultV1.abi.Errors["InexactTransfer"].ID.Bytes()[:4]) {
		return vaultV1.UnpackInexactTransferError(raw[4:])
	}
	if bytes.Equal(raw[:4], vaultV1.abi.Errors["InvalidShortString"].ID.Bytes()[:4]) {
		return vaultV1.UnpackInvalidShortStringError(raw[4:])
	}
	if bytes.Equal(raw[:4], vaultV1.abi.Errors["NoSuchHold"].ID.Bytes()[:4]) {
		return vaultV1.UnpackNoSuchHoldError(raw[4:])
	}
	if bytes.Equal(raw[:4], vaultV1.abi.Errors["NotEmpty"].ID.Bytes()[:4]) {
		return vaultV1.UnpackNotEmptyError(raw[4:])
	}
	if bytes.Equal(raw[:4], vaultV1.abi.Errors["NotInvited"].ID.Bytes()[:4]) {
		return vaultV1.UnpackNotInvitedError(raw[4:])
	}
	if bytes.Equal(raw[:4], vaultV1.abi.Errors["NotOperator"].ID.Bytes()[:4]) {
		return vaultV1.UnpackNotOperatorError(raw[4:])
	}
	if bytes.Equal(raw[:4], vaultV1.abi.Errors["NotPaid"].ID.Bytes()[:4]) {
		return vaultV1.UnpackNotPaidError(raw[4:])
	}
	if bytes.Equal(raw[:4], vaultV1.abi.Errors["OwnableInvalidOwner"].ID.Bytes()[:4]) {
		return vaultV1.UnpackOwnableInvalidOwnerError(raw[4:])
	}
	if bytes.Equal(raw[:4], vaultV1.abi.Errors["OwnableUnauthorizedAccount"].ID.Bytes()[:4]) {
		return vaultV1.UnpackOwnableUnauthorizedAccountError(raw[4:])
	}
	if bytes.Equal(raw[:4], vaultV1.abi.Errors["PoolTooSmall"].ID.Bytes()[:4]) {
		return vaultV1.UnpackPoolTooSmallError(raw[4:])
	}
	if bytes.Equal(raw[:4], vaultV1.abi.Errors["ReentrancyGuardReentrantCall"].ID.Bytes()[:4]) {
		return vaultV1.UnpackReentrancyGuardReentrantCallError(raw[4:])
	}
	if bytes.Equal(raw[:4], vaultV1.abi.Errors["SafeERC20FailedOperation"].ID.Bytes()[:4]) {
		return vaultV1.UnpackSafeERC20FailedOperationError(raw[4:])
	}
	if bytes.Equal(raw[:4], vaultV1.abi.Errors["StringTooLong"].ID.Bytes()[:4]) {
		return vaultV1.UnpackStringTooLongError(raw[4:])
	}
	if bytes.Equal(raw[:4], vaultV1.abi.Errors["TransferRefused"].ID.Bytes()[:4]) {
		return vaultV1.UnpackTransferRefusedError(raw[4:])
	}
	if bytes.Equal(raw[:4], vaultV1.abi.Errors["WrongSplit"].ID.Bytes()[:4]) {
		return vaultV1.UnpackWrongSplitError(raw[4:])
	}
	if bytes.Equal(raw[:4], vaultV1.abi.Errors["WrongToken"].ID.Bytes()[:4]) {
		return vaultV1.UnpackWrongTokenError(raw[4:])
	}
	if bytes.Equal(raw[:4], vaultV1.abi.Errors["ZeroAddress"].ID.Bytes()[:4]) {
		return vaultV1.UnpackZeroAddressError(raw[4:])
	}
	return nil, errors.New("Unknown error")
}

// VaultV1AddressEmptyCode represents a AddressEmptyCode error raised by the VaultV1 contract.
type VaultV1AddressEmptyCode struct {
	Target common.Address
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error AddressEmptyCode(address target)
func VaultV1AddressEmptyCodeErrorID() common.Hash {
	return common.HexToHash("0x9996b315c842ff135b8fc4a08ad5df1c344efbc03d2687aecc0678050d2aac89")
}

// UnpackAddressEmptyCodeError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error AddressEmptyCode(address target)
func (vaultV1 *VaultV1) UnpackAddressEmptyCodeError(raw []byte) (*VaultV1AddressEmptyCode, error) {
	out := new(VaultV1AddressEmptyCode)
	if err := vaultV1.abi.UnpackIntoInterface(out, "AddressEmptyCode", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultV1AlreadyDone represents a AlreadyDone error raised by the VaultV1 contract.
type VaultV1AlreadyDone struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error AlreadyDone()
func VaultV1AlreadyDoneErrorID() common.Hash {
	return common.HexToHash("0xbdb90210f52d8f68ab9dd7668196c96250dc1b15d2e106baa5a9ac4ab6ea0b0a")
}

// UnpackAlreadyDoneError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error AlreadyDone()
func (vaultV1 *VaultV1) UnpackAlreadyDoneError(raw []byte) (*VaultV1AlreadyDone, error) {
	out := new(VaultV1AlreadyDone)
	if err := vaultV1.abi.UnpackIntoInterface(out, "AlreadyDone", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultV1AlreadyEscaped represents a AlreadyEscaped error raised by the VaultV1 contract.
type VaultV1AlreadyEscaped struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error AlreadyEscaped()
func VaultV1AlreadyEscapedErrorID() common.Hash {
	return common.HexToHash("0x2a63aeca28db18d6027e070df8bdd89d959b13411f4348fccc407ecd4ba9d785")
}

// UnpackAlreadyEscapedError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error AlreadyEscaped()
func (vaultV1 *VaultV1) UnpackAlreadyEscapedError(raw []byte) (*VaultV1AlreadyEscaped, error) {
	out := new(VaultV1AlreadyEscaped)
	if err := vaultV1.abi.UnpackIntoInterface(out, "AlreadyEscaped", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultV1AlreadyPaid represents a AlreadyPaid error raised by the VaultV1 contract.
type VaultV1AlreadyPaid struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error AlreadyPaid()
func VaultV1AlreadyPaidErrorID() common.Hash {
	return common.HexToHash("0xd70a0e30487b333782f2cd544d908eaf050a310ba3699c63266f746a8581082d")
}

// UnpackAlreadyPaidError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error AlreadyPaid()
func (vaultV1 *VaultV1) UnpackAlreadyPaidError(raw []byte) (*VaultV1AlreadyPaid, error) {
	out := new(VaultV1AlreadyPaid)
	if err := vaultV1.abi.UnpackIntoInterface(out, "AlreadyPaid", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultV1ClaimTooSmall represents a ClaimTooSmall error raised by the VaultV1 contract.
type VaultV1ClaimTooSmall struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ClaimTooSmall()
func VaultV1ClaimTooSmallErrorID() common.Hash {
	return common.HexToHash("0x3f8733f124154f7c5e55a3b14430f770656cf8d129ffaa25c51cb263e81268ef")
}

// UnpackClaimTooSmallError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ClaimTooSmall()
func (vaultV1 *VaultV1) UnpackClaimTooSmallError(raw []byte) (*VaultV1ClaimTooSmall, error) {
	out := new(VaultV1ClaimTooSmall)
	if err := vaultV1.abi.UnpackIntoInterface(out, "ClaimTooSmall", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultV1ECDSAInvalidSignature represents a ECDSAInvalidSignature error raised by the VaultV1 contract.
type VaultV1ECDSAInvalidSignature struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ECDSAInvalidSignature()
func VaultV1ECDSAInvalidSignatureErrorID() common.Hash {
	return common.HexToHash("0xf645eedf0193584640b6b90cb9477e4c95b98636c148a891d4c0a146dc46e75a")
}

// UnpackECDSAInvalidSignatureError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ECDSAInvalidSignature()
func (vaultV1 *VaultV1) UnpackECDSAInvalidSignatureError(raw []byte) (*VaultV1ECDSAInvalidSignature, error) {
	out := new(VaultV1ECDSAInvalidSignature)
	if err := vaultV1.abi.UnpackIntoInterface(out, "ECDSAInvalidSignature", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultV1ECDSAInvalidSignatureLength represents a ECDSAInvalidSignatureLength error raised by the VaultV1 contract.
type VaultV1ECDSAInvalidSignatureLength struct {
	Length *big.Int
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ECDSAInvalidSignatureLength(uint256 length)
func VaultV1ECDSAInvalidSignatureLengthErrorID() common.Hash {
	return common.HexToHash("0xfce698f7e8e5342cd615f641317bc45fe7e1e4a8b0a14dd1383ff8dc9c41917f")
}

// UnpackECDSAInvalidSignatureLengthError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ECDSAInvalidSignatureLength(uint256 length)
func (vaultV1 *VaultV1) UnpackECDSAInvalidSignatureLengthError(raw []byte) (*VaultV1ECDSAInvalidSignatureLength, error) {
	out := new(VaultV1ECDSAInvalidSignatureLength)
	if err := vaultV1.abi.UnpackIntoInterface(out, "ECDSAInvalidSignatureLength", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultV1ECDSAInvalidSignatureS represents a ECDSAInvalidSignatureS error raised by the VaultV1 contract.
type VaultV1ECDSAInvalidSignatureS struct {
	S [32]byte
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ECDSAInvalidSignatureS(bytes32 s)
func VaultV1ECDSAInvalidSignatureSErrorID() common.Hash {
	return common.HexToHash("0xd78bce0cccb935155ed6428d1c13e50b7f3550fd2b66b9fe266006fea4a5e1eb")
}

// UnpackECDSAInvalidSignatureSError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ECDSAInvalidSignatureS(bytes32 s)
func (vaultV1 *VaultV1) UnpackECDSAInvalidSignatureSError(raw []byte) (*VaultV1ECDSAInvalidSignatureS, error) {
	out := new(VaultV1ECDSAInvalidSignatureS)
	if err := vaultV1.abi.UnpackIntoInterface(out, "ECDSAInvalidSignatureS", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultV1FailedCall represents a FailedCall error raised by the VaultV1 contract.
type VaultV1FailedCall struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error FailedCall()
func VaultV1FailedCallErrorID() common.Hash {
	return common.HexToHash("0xd6bda27508c0fb6d8a39b4b122878dab26f731a7d4e4abe711dd3731899052a4")
}

// UnpackFailedCallError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error FailedCall()
func (vaultV1 *VaultV1) UnpackFailedCallError(raw []byte) (*VaultV1FailedCall, error) {
	out := new(VaultV1FailedCall)
	if err := vaultV1.abi.UnpackIntoInterface(out, "FailedCall", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultV1InexactTransfer represents a InexactTransfer error raised by the VaultV1 contract.
type VaultV1InexactTransfer struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error InexactTransfer()
func VaultV1InexactTransferErrorID() common.Hash {
	return common.HexToHash("0xee20c618b66f9a8c331677896d774b21b942db034cca8af12437207852af0954")
}

// UnpackInexactTransferError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error InexactTransfer()
func (vaultV1 *VaultV1) UnpackInexactTransferError(raw []byte) (*VaultV1InexactTransfer, error) {
	out := new(VaultV1InexactTransfer)
	if err := vaultV1.abi.UnpackIntoInterface(out, "InexactTransfer", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultV1InvalidShortString represents a InvalidShortString error raised by the VaultV1 contract.
type VaultV1InvalidShortString struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error InvalidShortString()
func VaultV1InvalidShortStringErrorID() common.Hash {
	return common.HexToHash("0xb3512b0c6163e5f0bafab72bb631b9d58cd7a731b082f910338aa21c83d5c274")
}

// UnpackInvalidShortStringError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error InvalidShortString()
func (vaultV1 *VaultV1) UnpackInvalidShortStringError(raw []byte) (*VaultV1InvalidShortString, error) {
	out := new(VaultV1InvalidShortString)
	if err := vaultV1.abi.UnpackIntoInterface(out, "InvalidShortString", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultV1NoSuchHold represents a NoSuchHold error raised by the VaultV1 contract.
type VaultV1NoSuchHold struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error NoSuchHold()
func VaultV1NoSuchHoldErrorID() common.Hash {
	return common.HexToHash("0x1e365aeb867682aa3e7101056ff90c54ef2a79e2237255d521774753264df6e7")
}

// UnpackNoSuchHoldError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error NoSuchHold()
func (vaultV1 *VaultV1) UnpackNoSuchHoldError(raw []byte) (*VaultV1NoSuchHold, error) {
	out := new(VaultV1NoSuchHold)
	if err := vaultV1.abi.UnpackIntoInterface(out, "NoSuchHold", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultV1NotEmpty represents a NotEmpty error raised by the VaultV1 contract.
type VaultV1NotEmpty struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error NotEmpty()
func VaultV1NotEmptyErrorID() common.Hash {
	return common.HexToHash("0x32e787934f82a311f7eab588beede533fb6fa005776c8ff835fd68d5861979b7")
}

// UnpackNotEmptyError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error NotEmpty()
func (vaultV1 *VaultV1) UnpackNotEmptyError(raw []byte) (*VaultV1NotEmpty, error) {
	out := new(VaultV1NotEmpty)
	if err := vaultV1.abi.UnpackIntoInterface(out, "NotEmpty", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultV1NotInvited represents a NotInvited error raised by the VaultV1 contract.
type VaultV1NotInvited struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error NotInvited()
func VaultV1NotInvitedErrorID() common.Hash {
	return common.HexToHash("0x779a6f4115dfbc3c50462847468e874b6803cd427f2adfaa9a31634358a940bd")
}

// UnpackNotInvitedError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error NotInvited()
func (vaultV1 *VaultV1) UnpackNotInvitedError(raw []byte) (*VaultV1NotInvited, error) {
	out := new(VaultV1NotInvited)
	if err := vaultV1.abi.UnpackIntoInterface(out, "NotInvited", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultV1NotOperator represents a NotOperator error raised by the VaultV1 contract.
type VaultV1NotOperator struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error NotOperator()
func VaultV1NotOperatorErrorID() common.Hash {
	return common.HexToHash("0x7c214f0474e418b49066b523b4b4fdaaeed28f6f33b3f87920010fb4856b27c9")
}

// UnpackNotOperatorError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error NotOperator()
func (vaultV1 *VaultV1) UnpackNotOperatorError(raw []byte) (*VaultV1NotOperator, error) {
	out := new(VaultV1NotOperator)
	if err := vaultV1.abi.UnpackIntoInterface(out, "NotOperator", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultV1NotPaid represents a NotPaid error raised by the VaultV1 contract.
type VaultV1NotPaid struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error NotPaid()
func VaultV1NotPaidErrorID() common.Hash {
	return common.HexToHash("0x34e4a710663fb69e50c3e5feb70592086935c286a5b00302af9ecaa85032fac4")
}

// UnpackNotPaidError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error NotPaid()
func (vaultV1 *VaultV1) UnpackNotPaidError(raw []byte) (*VaultV1NotPaid, error) {
	out := new(VaultV1NotPaid)
	if err := vaultV1.abi.UnpackIntoInterface(out, "NotPaid", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultV1OwnableInvalidOwner represents a OwnableInvalidOwner error raised by the VaultV1 contract.
type VaultV1OwnableInvalidOwner struct {
	Owner common.Address
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error OwnableInvalidOwner(address owner)
func VaultV1OwnableInvalidOwnerErrorID() common.Hash {
	return common.HexToHash("0x1e4fbdf7f3ef8bcaa855599e3abf48b232380f183f08f6f813d9ffa5bd585188")
}

// UnpackOwnableInvalidOwnerError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error OwnableInvalidOwner(address owner)
func (vaultV1 *VaultV1) UnpackOwnableInvalidOwnerError(raw []byte) (*VaultV1OwnableInvalidOwner, error) {
	out := new(VaultV1OwnableInvalidOwner)
	if err := vaultV1.abi.UnpackIntoInterface(out, "OwnableInvalidOwner", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultV1OwnableUnauthorizedAccount represents a OwnableUnauthorizedAccount error raised by the VaultV1 contract.
type VaultV1OwnableUnauthorizedAccount struct {
	Account common.Address
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error OwnableUnauthorizedAccount(address account)
func VaultV1OwnableUnauthorizedAccountErrorID() common.Hash {
	return common.HexToHash("0x118cdaa7a341953d1887a2245fd6665d741c67c8c50581daa59e1d03373fa188")
}

// UnpackOwnableUnauthorizedAccountError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error OwnableUnauthorizedAccount(address account)
func (vaultV1 *VaultV1) UnpackOwnableUnauthorizedAccountError(raw []byte) (*VaultV1OwnableUnauthorizedAccount, error) {
	out := new(VaultV1OwnableUnauthorizedAccount)
	if err := vaultV1.abi.UnpackIntoInterface(out, "OwnableUnauthorizedAccount", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultV1PoolTooSmall represents a PoolTooSmall error raised by the VaultV1 contract.
type VaultV1PoolTooSmall struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error PoolTooSmall()
func VaultV1PoolTooSmallErrorID() common.Hash {
	return common.HexToHash("0x379b8ab5c2226b5d6a91466be64660ca2ef875efde9594993bd3b3790ff732f7")
}

// UnpackPoolTooSmallError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error PoolTooSmall()
func (vaultV1 *VaultV1) UnpackPoolTooSmallError(raw []byte) (*VaultV1PoolTooSmall, error) {
	out := new(VaultV1PoolTooSmall)
	if err := vaultV1.abi.UnpackIntoInterface(out, "PoolTooSmall", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultV1ReentrancyGuardReentrantCall represents a ReentrancyGuardReentrantCall error raised by the VaultV1 contract.
type VaultV1ReentrancyGuardReentrantCall struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ReentrancyGuardReentrantCall()
func VaultV1ReentrancyGuardReentrantCallErrorID() common.Hash {
	return common.HexToHash("0x3ee5aeb571de7fc460830b4d0017439a1ca56fb0bc39062227ade4fe4a24c1ca")
}

// UnpackReentrancyGuardReentrantCallError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ReentrancyGuardReentrantCall()
func (vaultV1 *VaultV1) UnpackReentrancyGuardReentrantCallError(raw []byte) (*VaultV1ReentrancyGuardReentrantCall, error) {
	out := new(VaultV1ReentrancyGuardReentrantCall)
	if err := vaultV1.abi.UnpackIntoInterface(out, "ReentrancyGuardReentrantCall", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultV1SafeERC20FailedOperation represents a SafeERC20FailedOperation error raised by the VaultV1 contract.
type VaultV1SafeERC20FailedOperation struct {
	Token common.Address
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error SafeERC20FailedOperation(address token)
func VaultV1SafeERC20FailedOperationErrorID() common.Hash {
	return common.HexToHash("0x5274afe73c98b4749fc91ffae6b7b574e7842cb2144a159e9377a5f20b32edf9")
}

// UnpackSafeERC20FailedOperationError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error SafeERC20FailedOperation(address token)
func (vaultV1 *VaultV1) UnpackSafeERC20FailedOperationError(raw []byte) (*VaultV1SafeERC20FailedOperation, error) {
	out := new(VaultV1SafeERC20FailedOperation)
	if err := vaultV1.abi.UnpackIntoInterface(out, "SafeERC20FailedOperation", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultV1StringTooLong represents a StringTooLong error raised by the VaultV1 contract.
type VaultV1StringTooLong struct {
	Str string
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error StringTooLong(string str)
func VaultV1StringTooLongErrorID() common.Hash {
	return common.HexToHash("0x305a27a93f8e33b7392df0a0f91d6fc63847395853c45991eec52dbf24d72381")
}

// UnpackStringTooLongError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error StringTooLong(string str)
func (vaultV1 *VaultV1) UnpackStringTooLongError(raw []byte) (*VaultV1StringTooLong, error) {
	out := new(VaultV1StringTooLong)
	if err := vaultV1.abi.UnpackIntoInterface(out, "StringTooLong", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultV1TransferRefused represents a TransferRefused error raised by the VaultV1 contract.
type VaultV1TransferRefused struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error TransferRefused()
func VaultV1TransferRefusedErrorID() common.Hash {
	return common.HexToHash("0x7b7a8ab40f0977ec39f50c9a3cc7b4ec434b383c65fd6988d33bc5c30bf321f1")
}

// UnpackTransferRefusedError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error TransferRefused()
func (vaultV1 *VaultV1) UnpackTransferRefusedError(raw []byte) (*VaultV1TransferRefused, error) {
	out := new(VaultV1TransferRefused)
	if err := vaultV1.abi.UnpackIntoInterface(out, "TransferRefused", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultV1WrongSplit represents a WrongSplit error raised by the VaultV1 contract.
type VaultV1WrongSplit struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error WrongSplit()
func VaultV1WrongSplitErrorID() common.Hash {
	return common.HexToHash("0x7c0715b48f6d04f2273b85d57a9f7e9d6a55f6691b46de312f1827ca92abe413")
}

// UnpackWrongSplitError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error WrongSplit()
func (vaultV1 *VaultV1) UnpackWrongSplitError(raw []byte) (*VaultV1WrongSplit, error) {
	out := new(VaultV1WrongSplit)
	if err := vaultV1.abi.UnpackIntoInterface(out, "WrongSplit", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultV1WrongToken represents a WrongToken error raised by the VaultV1 contract.
type VaultV1WrongToken struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error WrongToken()
func VaultV1WrongTokenErrorID() common.Hash {
	return common.HexToHash("0xa0f3feeaabce3a017a67268f2958fa4f59faff4f1ee587bd19266dff1c4ad552")
}

// UnpackWrongTokenError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error WrongToken()
func (vaultV1 *VaultV1) UnpackWrongTokenError(raw []byte) (*VaultV1WrongToken, error) {
	out := new(VaultV1WrongToken)
	if err := vaultV1.abi.UnpackIntoInterface(out, "WrongToken", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VaultV1ZeroAddress represents a ZeroAddress error raised by the VaultV1 contract.
type VaultV1ZeroAddress struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ZeroAddress()
func VaultV1ZeroAddressErrorID() common.Hash {
	return common.HexToHash("0xd92e233df2717d4a40030e20904abd27b68fcbeede117eaaccbbdac9618c8c73")
}

// UnpackZeroAddressError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ZeroAddress()
func (vaultV1 *VaultV1) UnpackZeroAddressError(raw []byte) (*VaultV1ZeroAddress, error) {
	out := new(VaultV1ZeroAddress)
	if err := vaultV1.abi.UnpackIntoInterface(out, "ZeroAddress", raw); err != nil {
		return nil, err
	}
	return out, nil
}
