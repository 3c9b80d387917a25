// SPDX-License-Identifier: MIT
pragma solidity 0.8.37;

import {TestToken} from "../src/TestToken.sol";
import {VaultV1 as Vault} from "../src/VaultV1.sol";

/// The few of forge's cheat codes that these tests use.
interface Vm {
    function addr(uint256 key) external pure returns (address);
    function sign(uint256 key, bytes32 digest) external pure returns (uint8 v, bytes32 r, bytes32 s);
    function prank(address sender) external;
    function assume(bool condition) external pure;
    function expectRevert(bytes4 selector) external;
    function expectPartialRevert(bytes4 selector) external;
    function assertEq(uint256 left, uint256 right, string calldata what) external pure;
}

abstract contract Fixture {
    Vm internal constant vm = Vm(address(uint160(uint256(keccak256("hevm cheat code")))));
    uint256 internal constant OPERATOR_KEY = 1;
    address internal constant OWNER = address(0x0a);

    address internal operator = vm.addr(OPERATOR_KEY);
    TestToken public token;
    Vault public vault;
    uint128 private lastId;

    function deploy(TestToken token_) internal {
        token = token_;
        vault = new Vault(token, OWNER, operator);
    }

    function newId() internal returns (bytes16) {
        return bytes16(++lastId);
    }

    function invite(uint256 key, bytes16 intent, bytes16 table, address payer, uint256 amount)
        internal
        view
        returns (bytes memory)
    {
        bytes32 domain = keccak256(
            abi.encode(
                keccak256("EIP712Domain(string name,string version,uint256 chainId,address verifyingContract)"),
                keccak256("Pitboss Vault"),
                keccak256("1"),
                block.chainid,
                vault
            )
        );
        bytes32 kind = keccak256("Invitation(bytes16 intentId,bytes16 tableId,address payer,uint256 amount)");
        bytes32 terms = keccak256(abi.encode(kind, intent, table, payer, amount));
        (uint8 v, bytes32 r, bytes32 s) = vm.sign(key, keccak256(abi.encodePacked("\x19\x01", domain, terms)));
        return abi.encodePacked(r, s, v);
    }

    function approve(address payer, uint256 amount) internal {
        token.mint(payer, amount);
        vm.prank(payer);
        token.approve(address(vault), amount);
    }

    function pay(bytes16 table, address payer, uint256 amount) internal returns (bytes16 intent) {
        intent = newId();
        approve(payer, amount);
        bytes memory invitation = invite(OPERATOR_KEY, intent, table, payer, amount);
        vm.prank(payer);
        vault.deposit(intent, table, amount, invitation);
    }

    /// The vault, whose next call comes from the operator.
    function asOperator() internal returns (Vault) {
        vm.prank(operator);
        return vault;
    }

    function tableOf(bytes16 id) internal view returns (Vault.Table memory t) {
        (t.pool, t.settledRake, t.collectedRake, t.unseated, t.status) = vault.tables(id);
    }

    function pair(address a, address b) internal pure returns (address[] memory both) {
        both = new address[](2);
        (both[0], both[1]) = (a, b);
    }

    function pair(uint256 a, uint256 b) internal pure returns (uint256[] memory both) {
        both = new uint256[](2);
        (both[0], both[1]) = (a, b);
    }
}
