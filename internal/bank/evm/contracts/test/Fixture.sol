// SPDX-License-Identifier: MIT
pragma solidity 0.8.37;

import {Books} from "../src/Books.sol";
import {TestToken} from "../src/TestToken.sol";
import {Vault} from "../src/Vault.sol";

/// The few of forge's cheat codes that these tests use.
interface Vm {
    function addr(uint256 key) external pure returns (address);
    function sign(uint256 key, bytes32 digest) external pure returns (uint8 v, bytes32 r, bytes32 s);
    function prank(address sender) external;
    function warp(uint256 timestamp) external;
    function chainId(uint256 id) external;
    function getBlockTimestamp() external view returns (uint256);
    function assume(bool condition) external pure;
    function expectRevert(bytes4 selector) external;
    function expectPartialRevert(bytes4 selector) external;
    function assertEq(uint256 left, uint256 right, string calldata what) external pure;
    function assertLe(uint256 left, uint256 right, string calldata what) external pure;
}

abstract contract Fixture {
    Vm internal constant vm = Vm(address(uint160(uint256(keccak256("hevm cheat code")))));
    uint256 internal constant OPERATOR_KEY = 1;
    address internal constant OWNER = address(0x0a);
    address internal constant ANN = address(0xa1);
    address internal constant BOB = address(0xb0);
    bytes16 internal constant TABLE = "table";
    uint96 internal constant LIMIT = 1000;
    uint32 internal constant PERIOD = 6 hours;
    uint32 internal constant ANSWER_TIME = 7 days;

    /// What the operator signs.
    struct Invitation {
        bytes16 intent;
        bytes16 table;
        address payer;
        uint96 amount;
        uint40 expiresAt;
    }

    address internal operator = vm.addr(OPERATOR_KEY);
    TestToken public token;
    Vault public vault;
    uint128 private lastId;

    function deploy(TestToken token_) internal {
        token = token_;
        vault = new Vault(token, OWNER, operator, LIMIT, PERIOD, ANSWER_TIME);
    }

    function newId() internal returns (bytes16) {
        return bytes16(++lastId);
    }

    /// The optimiser may read block.timestamp once for a whole test, and so miss a warp.
    function clock() internal view returns (uint256) {
        return vm.getBlockTimestamp();
    }

    function skip(uint256 time) internal {
        vm.warp(clock() + time);
    }

    function invitation(bytes16 table, address payer, uint96 amount) internal returns (Invitation memory) {
        return Invitation(newId(), table, payer, amount, uint40(clock() + 2 minutes));
    }

    function sign(uint256 key, Invitation memory terms) internal view returns (bytes memory) {
        bytes32 domain = keccak256(
            abi.encode(
                keccak256("EIP712Domain(string name,string version,uint256 chainId,address verifyingContract)"),
                keccak256("Pitboss Vault"),
                keccak256("2"),
                block.chainid,
                vault
            )
        );
        bytes32 kind =
            keccak256("Invitation(bytes16 intentId,bytes16 tableId,address payer,uint256 amount,uint256 expiresAt)");
        bytes32 digest = keccak256(abi.encodePacked("\x19\x01", domain, keccak256(abi.encode(kind, terms))));
        (uint8 v, bytes32 r, bytes32 s) = vm.sign(key, digest);
        return abi.encodePacked(r, s, v);
    }

    /// Gives the payer the tokens too. The call is a raw one, since USDT's approve returns nothing.
    function approve(address payer, uint256 amount) internal {
        token.mint(payer, amount);
        vm.prank(payer);
        (bool approved,) = address(token).call(abi.encodeCall(token.approve, (address(vault), amount)));
        require(approved, "the token refused an approval");
    }

    function send(Invitation memory terms, bytes memory signature) internal {
        asPlayer(terms.payer).deposit(terms.intent, terms.table, terms.amount, terms.expiresAt, signature);
    }

    function pay(address payer, uint96 amount) internal returns (bytes16 intent) {
        Invitation memory terms = invitation(TABLE, payer, amount);
        approve(payer, amount);
        send(terms, sign(OPERATOR_KEY, terms));
        return terms.intent;
    }

    function buyIn(address payer, uint96 amount) internal {
        bytes16 intent = pay(payer, amount);
        asOperator().acceptDeposit(newId(), intent);
    }

    /// Records Ann's and Bob's results.
    function record(uint64 sequence, int104 ann, int104 bob) internal {
        int104[] memory results = new int104[](2);
        results[0] = ann;
        results[1] = bob;
        asOperator().record(TABLE, sequence, pair(ANN, BOB), results);
    }

    function escapeCalls(bytes16 table, uint256 total, address[] memory players, uint256[] memory amounts)
        internal
        returns (bytes[] memory calls)
    {
        calls = new bytes[](2);
        calls[0] = abi.encodeCall(vault.prepareEscape, (newId(), table, total));
        calls[1] = abi.encodeCall(vault.tableEscape, (table, players, amounts, address(token)));
    }

    /// The vault, whose next call comes from that address.
    function asPlayer(address player) internal returns (Vault) {
        vm.prank(player);
        return vault;
    }

    function asOperator() internal returns (Vault) {
        return asPlayer(operator);
    }

    function asOwner() internal returns (Vault) {
        return asPlayer(OWNER);
    }

    function tableOf(bytes16 id) internal view returns (Books.Table memory t) {
        (t.pool, t.rake, t.held, t.sequence, t.recordedAt, t.status) = vault.tables(id);
    }

    function accountOf(bytes16 id, address wallet) internal view returns (Books.Account memory a) {
        (a.balance, a.result, a.answerBy, a.opened) = vault.accounts(id, wallet);
    }

    function pair(address a, address b) internal pure returns (address[] memory both) {
        both = new address[](2);
        both[0] = a;
        both[1] = b;
    }

    function pair(uint256 a, uint256 b) internal pure returns (uint256[] memory both) {
        both = new uint256[](2);
        both[0] = a;
        both[1] = b;
    }
}
