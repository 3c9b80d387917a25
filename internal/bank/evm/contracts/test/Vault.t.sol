// SPDX-License-Identifier: MIT
pragma solidity 0.8.37;

import {Ownable} from "@openzeppelin/contracts/access/Ownable.sol";
import {ReentrancyGuard} from "@openzeppelin/contracts/utils/ReentrancyGuard.sol";
import {Fixture, TestToken, Vault} from "./Fixture.sol";

/// Burns one unit of each transfer.
contract FeeToken is TestToken {
    function _update(address from, address to, uint256 amount) internal override {
        super._update(from, to, amount);
        if (from != address(0)) super._update(to, address(0), 1);
    }
}

/// Calls the vault again in the middle of a deposit.
contract HookToken is TestToken {
    function _update(address from, address to, uint256 amount) internal override {
        super._update(from, to, amount);
        if (from != address(0)) Vault(to).claim();
    }
}

contract VaultTest is Fixture {
    bytes16 private constant TABLE = "table";
    address private constant ANN = address(0xa1);
    address private constant BOB = address(0xb0);

    function setUp() public {
        deploy(new TestToken());
    }

    function fund(uint256 amount) private {
        if (amount == 0) return;
        bytes16 intent = pay(TABLE, ANN, amount);
        asOperator().acceptDeposit(newId(), intent);
    }

    function testEscapeTakesOnlyTheExactSplit(uint96 ann, uint96 bob, uint96 rake, uint96 unseated, uint96 wrong) public {
        vm.assume(wrong != bob);
        fund(uint256(ann) + bob + rake + unseated);
        token.setBlocked(BOB, true);
        asOperator().prepareEscape(newId(), TABLE, rake, unseated);

        vm.expectRevert(Vault.WrongSplit.selector);
        asOperator().tableEscape(TABLE, pair(ANN, BOB), pair(ann, wrong), address(token));
        vm.expectRevert(Vault.WrongSplit.selector);
        asOperator().tableEscape(TABLE, new address[](0), pair(ann, bob), address(token));
        vm.expectRevert(Vault.WrongToken.selector);
        asOperator().tableEscape(TABLE, pair(ANN, BOB), pair(ann, bob), ANN);
        asOperator().tableEscape(TABLE, pair(ANN, BOB), pair(ann, bob), address(token));

        vm.assertEq(vault.claimable(ANN), ann, "Ann's claim");
        vm.assertEq(vault.claimable(BOB), bob, "Bob's claim");
        vm.assertEq(tableOf(TABLE).pool, rake, "pool");
        vm.assertEq(tableOf(TABLE).unseated, unseated, "unseated");
        vm.assertEq(vault.accumulatedRake(), rake, "accumulated rake");

        fund(uint256(ann) + bob);
        vm.expectRevert(Vault.AlreadyEscaped.selector);
        asOperator().tableEscape(TABLE, pair(ANN, BOB), pair(ann, bob), address(token));
    }

    function testRakeStaysInThePoolCounter(uint96 stack, uint96 rake) public {
        fund(uint256(stack) + rake + 1);
        asOperator().settle(newId(), TABLE, BOB, stack, rake);
        vm.expectRevert(Vault.NotEmpty.selector);
        asOperator().closeTable(newId(), TABLE);
        vm.expectRevert(Vault.PoolTooSmall.selector);
        asOperator().settle(newId(), TABLE, BOB, 2, 0);
        asOperator().settle(newId(), TABLE, BOB, 1, rake);
        vm.assertEq(vault.accumulatedRake(), rake, "rake that was named twice");

        asOperator().closeTable(newId(), TABLE);
        asOperator().collectRake(newId(), TABLE, rake);
        vm.expectRevert(Vault.PoolTooSmall.selector);
        asOperator().collectRake(newId(), TABLE, 1);

        vm.assertEq(token.balanceOf(BOB), uint256(stack) + 1, "Bob's wallet");
        vm.assertEq(tableOf(TABLE).pool, rake, "pool");
        vm.assertEq(vault.claimable(OWNER), rake, "the owner's claim");
        vm.assertEq(uint256(tableOf(TABLE).status), uint256(Vault.Status.Closed), "status");
    }

    function testAnOperationIsTheOperatorsAndHappensOnce(bytes32 id, address stranger) public {
        fund(1);
        vm.assume(!vault.done(id) && stranger != operator);
        bytes[10] memory calls = [
            abi.encodeCall(vault.acceptDeposit, (id, TABLE)),
            abi.encodeCall(vault.returnDeposit, (id, TABLE)),
            abi.encodeCall(vault.settle, (id, TABLE, ANN, 0, 0)),
            abi.encodeCall(vault.setAside, (id, TABLE, ANN, 0)),
            abi.encodeCall(vault.payClaim, (id, ANN, 0)),
            abi.encodeCall(vault.prepareEscape, (id, TABLE, 0, 0)),
            abi.encodeCall(vault.hold, (id, TABLE, 0)),
            abi.encodeCall(vault.releaseHold, (id, id, pair(ANN, BOB), pair(0, 0))),
            abi.encodeCall(vault.collectRake, (id, TABLE, 0)),
            abi.encodeCall(vault.closeTable, (id, TABLE))
        ];
        asOperator().setAside(id, TABLE, ANN, 1);
        bytes[] memory one = new bytes[](1);
        for (uint256 i; i < calls.length; i++) {
            one[0] = calls[i];
            vm.expectRevert(Vault.AlreadyDone.selector);
            asOperator().multicall(one);
            vm.expectRevert(Vault.NotOperator.selector);
            vm.prank(stranger);
            vault.multicall(one);
        }
        vm.expectRevert(Vault.NotOperator.selector);
        vm.prank(stranger);
        vault.tableEscape(TABLE, pair(ANN, BOB), pair(0, 0), address(token));
    }

    function testOnlyTheInvitedPaymentIsTaken(bytes16 intent, uint96 amount, uint96 other, bytes16 otherId) public {
        vm.assume(amount > 0 && other != amount && otherId != intent && otherId != TABLE);
        approve(ANN, type(uint128).max);
        approve(BOB, type(uint128).max);
        bytes memory invitation = invite(OPERATOR_KEY, intent, TABLE, ANN, amount);

        refuse(Vault.NotInvited.selector, BOB, intent, TABLE, amount, invitation);
        refuse(Vault.NotInvited.selector, BOB, intent, TABLE, amount, invite(2, intent, TABLE, BOB, amount));
        refuse(Vault.NotInvited.selector, ANN, intent, TABLE, other, invitation);
        refuse(Vault.NotInvited.selector, ANN, intent, otherId, amount, invitation);
        refuse(Vault.NotInvited.selector, ANN, otherId, TABLE, amount, invitation);
        vm.expectRevert(Vault.NotPaid.selector);
        asOperator().acceptDeposit(newId(), intent);

        vm.prank(ANN);
        vault.deposit(intent, TABLE, amount, invitation);
        vm.assertEq(tableOf(TABLE).pool, 0, "pool before the payment is accepted");
        asOperator().acceptDeposit(newId(), intent);
        refuse(Vault.AlreadyPaid.selector, ANN, intent, TABLE, amount, invitation);
        vm.expectRevert(Vault.NotPaid.selector);
        asOperator().returnDeposit(newId(), intent);
        vm.assertEq(tableOf(TABLE).pool, amount, "pool");
    }

    function refuse(bytes4 why, address payer, bytes16 intent, bytes16 table, uint256 amount, bytes memory invitation)
        private
    {
        vm.expectRevert(why);
        vm.prank(payer);
        vault.deposit(intent, table, amount, invitation);
    }

    function testAClaimTakenByItsOwnerIsNotPaidAgain(uint96 early, uint96 late) public {
        fund(uint256(early) + late);
        asOperator().setAside(newId(), TABLE, BOB, early);
        vm.prank(BOB);
        vault.claim();
        vm.assertEq(token.balanceOf(BOB), early, "Bob's wallet after his own claim");
        asOperator().setAside(newId(), TABLE, BOB, late);

        asOperator().payClaim(newId(), BOB, late);
        asOperator().payClaim(newId(), BOB, early);
        vm.expectRevert(Vault.ClaimTooSmall.selector);
        asOperator().payClaim(newId(), BOB, 1);
        vm.assertEq(token.balanceOf(BOB), uint256(early) + late, "Bob's wallet");
    }

    function testAHoldTakesTheRakeToo(uint96 share, uint96 rake) public {
        fund(uint256(share) + rake);
        asOperator().settle(newId(), TABLE, ANN, 0, rake);
        bytes32 hold = newId();
        vm.expectRevert(Vault.NoSuchHold.selector);
        asOperator().releaseHold(newId(), hold, pair(ANN, BOB), pair(0, 0));
        asOperator().hold(hold, TABLE, uint256(share) + rake);
        vm.assertEq(vault.accumulatedRake(), 0, "accumulated rake");

        vm.expectRevert(Vault.WrongSplit.selector);
        asOperator().releaseHold(newId(), hold, pair(ANN, BOB), pair(share, uint256(rake) + 1));
        asOperator().releaseHold(newId(), hold, pair(ANN, BOB), pair(share, 0));
        vm.assertEq(vault.claimable(ANN), share, "Ann's claim");
        vm.assertEq(vault.claimable(OWNER), rake, "the owner's claim");
    }

    function testABlockedPayeeIsRefusedByName() public {
        fund(5);
        token.setBlocked(BOB, true);
        vm.expectRevert(Vault.TransferRefused.selector);
        asOperator().settle(newId(), TABLE, BOB, 5, 0);
    }

    function testOddTokensAreRefused() public {
        deploy(new FeeToken());
        approve(ANN, 5);
        refuse(Vault.InexactTransfer.selector, ANN, "a", TABLE, 5, invite(OPERATOR_KEY, "a", TABLE, ANN, 5));

        deploy(new HookToken());
        approve(ANN, 5);
        bytes4 reentry = ReentrancyGuard.ReentrancyGuardReentrantCall.selector;
        refuse(reentry, ANN, "a", TABLE, 5, invite(OPERATOR_KEY, "a", TABLE, ANN, 5));
    }

    function testOnlyTheOwnerReplacesTheOperator() public {
        vm.expectPartialRevert(Ownable.OwnableUnauthorizedAccount.selector);
        asOperator().setOperator(BOB);
        vm.prank(OWNER);
        vault.setOperator(BOB);
        vm.expectRevert(Vault.NotOperator.selector);
        asOperator().closeTable(newId(), TABLE);
        vm.prank(BOB);
        vault.closeTable(newId(), TABLE);
    }
}
