// SPDX-License-Identifier: MIT
pragma solidity 0.8.37;

import {Ownable} from "@openzeppelin/contracts/access/Ownable.sol";
import {Pausable} from "@openzeppelin/contracts/utils/Pausable.sol";
import {MoveLimit} from "../src/MoveLimit.sol";
import {Books, Fixture, TestToken, Vault} from "./Fixture.sol";

contract OperatorTest is Fixture {
    function setUp() public {
        deploy(new TestToken());
        buyIn(ANN, 5000);
        buyIn(BOB, 100);
    }

    function testWhatIsLostAndNotWonIsRake() public {
        record(1, -30, 28);
        vm.assertEq(accountOf(TABLE, ANN).balance, 4970, "Ann's balance");
        vm.assertEq(accountOf(TABLE, BOB).balance, 128, "Bob's balance");
        vm.assertEq(vault.accumulatedRake(), 2, "rake");
        vm.assertEq(tableOf(TABLE).pool, 5100, "pool");
        vm.assertEq(vault.movable(), LIMIT - 30, "room");
    }

    function testARecordMakesNoMoney() public {
        vm.expectRevert(Books.BalanceTooSmall.selector);
        record(1, -30, 31);
        vm.expectRevert(Books.BalanceTooSmall.selector);
        record(1, 101, -101);
        int104[] memory results = new int104[](2);
        vm.expectRevert(Books.NoAccount.selector);
        asOperator().record(TABLE, 1, pair(ANN, operator), results);
    }

    function testResultsAreTotalsAndAnOvertakenRecordDoesNothing() public {
        record(2, 100, -100);
        buyIn(BOB, 50);
        record(1, 10, -10);
        record(2, 10, -10);
        vm.assertEq(accountOf(TABLE, BOB).balance, 50, "Bob's balance after old records");
        record(3, 90, -90);
        vm.assertEq(accountOf(TABLE, BOB).balance, 60, "Bob's balance");
    }

    function testTheSequenceCannotBeUsedUp() public {
        vm.expectRevert(Vault.BadSequence.selector);
        record(type(uint64).max, 0, 0);
    }

    /// Bob has stolen the key. He tries each way to Ann's 5,000, and then waits for more room.
    function testAStolenKeyTakesNoMoreThanTheLimit() public {
        vm.expectRevert(Books.BalanceTooSmall.selector);
        asOperator().settle(newId(), TABLE, BOB, 101);
        vm.expectRevert(Books.BalanceTooSmall.selector);
        asOperator().setAside(newId(), TABLE, BOB, 101);
        vm.expectRevert(Books.BalanceTooSmall.selector);
        asOperator().tableEscape(TABLE, pair(ANN, BOB), pair(0, 5100), address(token));
        vm.expectRevert(Vault.NoSurplus.selector);
        asOperator().returnSurplus(newId(), BOB, 1);
        vm.expectRevert(Books.BalanceTooSmall.selector);
        asOperator().collectRake(newId(), TABLE, 1);
        vm.expectRevert(Books.BalanceTooSmall.selector);
        asOperator().payClaim(newId(), BOB, 1);
        asOperator().hold(newId(), TABLE, 5100);
        vm.expectRevert(Books.BalanceTooSmall.selector);
        asOperator().releaseHold(newId(), TABLE, 5100, pair(ANN, BOB), pair(0, 5100));
        vm.expectRevert(Books.BalanceTooSmall.selector);
        asOperator().releaseHold(newId(), TABLE, 5100, pair(ANN, BOB), pair(0, 100));

        vm.expectRevert(MoveLimit.OverLimit.selector);
        record(1, -1001, 1001);
        record(1, -1000, 1000);
        vm.expectRevert(MoveLimit.OverLimit.selector);
        record(2, -1001, 1001);
        skip(PERIOD / 4);
        vm.assertEq(vault.movable(), LIMIT / 4, "room after a quarter of the period");
        skip(10 * PERIOD);
        vm.assertEq(vault.movable(), LIMIT, "room is not saved up");
    }

    function testTakingTheRakeBackCountsAgainstTheLimit() public {
        record(1, -600, 0);
        vm.expectRevert(MoveLimit.OverLimit.selector);
        record(2, -600, 600);
    }

    function operatorCalls(bytes32 id) private view returns (bytes[13] memory) {
        return [
            abi.encodeCall(vault.record, (TABLE, 1, new address[](0), new int104[](0))),
            abi.encodeCall(vault.tableEscape, (TABLE, pair(ANN, BOB), pair(0, 0), address(token))),
            abi.encodeCall(vault.multicall, (one(abi.encodeCall(vault.closeTable, (id, TABLE))))),
            abi.encodeCall(vault.acceptDeposit, (id, TABLE)),
            abi.encodeCall(vault.returnDeposit, (id, TABLE)),
            abi.encodeCall(vault.settle, (id, TABLE, ANN, 0)),
            abi.encodeCall(vault.setAside, (id, TABLE, ANN, 0)),
            abi.encodeCall(vault.prepareEscape, (id, TABLE, 0)),
            abi.encodeCall(vault.hold, (id, TABLE, 0)),
            abi.encodeCall(vault.releaseHold, (id, TABLE, 0, pair(ANN, BOB), pair(0, 0))),
            abi.encodeCall(vault.collectRake, (id, TABLE, 0)),
            abi.encodeCall(vault.returnSurplus, (id, ANN, 0)),
            abi.encodeCall(vault.payClaim, (id, ANN, 0))
        ];
    }

    function one(bytes memory call) private pure returns (bytes[] memory calls) {
        calls = new bytes[](1);
        calls[0] = call;
    }

    /// Requires the operator's calls from `first` up to `end` to be refused.
    function refuseCalls(bytes4 why, address caller, bytes32 id, uint256 first, uint256 end) private {
        bytes[13] memory calls = operatorCalls(id);
        for (uint256 i = first; i < end; i++) {
            vm.expectRevert(why);
            asPlayer(caller).multicall(one(calls[i]));
        }
    }

    function testOperationsAreTheOperatorsAndHappenOnce() public {
        refuseCalls(Vault.NotOperator.selector, ANN, "new", 0, 13);
        refuseCalls(Vault.NotOperator.selector, OWNER, "new", 0, 13);
        asOperator().setAside("used", TABLE, ANN, 1);
        // A record and tableEscape have no id of their own.
        refuseCalls(Vault.AlreadyDone.selector, operator, "used", 2, 13);
    }

    function testAPauseStopsEveryOperation() public {
        asOwner().pause();
        refuseCalls(Pausable.EnforcedPause.selector, operator, "new", 0, 13);
    }

    function testAStopEndsEveryOperationButThePaymentOfClaims() public {
        asOperator().setAside(newId(), TABLE, BOB, 40);
        asPlayer(ANN).requestExit(TABLE);
        skip(ANSWER_TIME + 1);
        vault.stop(TABLE, ANN);

        refuseCalls(Vault.IsStopped.selector, operator, "new", 0, 12);
        asOperator().payClaim(newId(), BOB, 40);
        vm.assertEq(token.balanceOf(BOB), 40, "Bob's wallet");
    }

    function testOnlyTheOwnerPausesAndReplacesTheOperator() public {
        bytes4 notOwner = Ownable.OwnableUnauthorizedAccount.selector;
        vm.expectPartialRevert(notOwner);
        asOperator().pause();
        asOwner().pause();
        vm.expectPartialRevert(notOwner);
        asOperator().unpause();
        vm.expectPartialRevert(notOwner);
        asOperator().setOperator(BOB);

        asOwner().setOperator(BOB);
        asOwner().unpause();
        refuseCalls(Vault.NotOperator.selector, operator, "new", 0, 13);
        asPlayer(BOB).closeTable(newId(), "empty");
    }

    function testAnEscapeNeedsNoPayeeAndIsListed() public {
        token.setBlocked(BOB, true);
        vm.expectRevert(Vault.TransferRefused.selector);
        asOperator().settle(newId(), TABLE, BOB, 100);
        vm.expectRevert(Vault.WrongToken.selector);
        asOperator().tableEscape(TABLE, pair(ANN, BOB), pair(5000, 100), ANN);
        vm.expectRevert(Vault.LengthsDiffer.selector);
        asOperator().tableEscape(TABLE, new address[](0), pair(5000, 100), address(token));

        vm.expectRevert(Vault.WrongSplit.selector);
        asOperator().tableEscape(TABLE, pair(ANN, BOB), pair(0, 0), address(token));
        vm.expectRevert(Vault.WrongSplit.selector);
        asOperator().multicall(escapeCalls(TABLE, 5099, pair(ANN, BOB), pair(5000, 100)));

        // An empty escape, as by a thief, does not block the real one.
        asOperator().multicall(escapeCalls(TABLE, 0, pair(ANN, BOB), pair(0, 0)));
        vm.expectRevert(Vault.WrongSplit.selector);
        asOperator().tableEscape(TABLE, pair(ANN, BOB), pair(0, 0), address(token));
        asOperator().multicall(escapeCalls(TABLE, 5100, pair(ANN, BOB), pair(5000, 100)));
        vm.assertEq(vault.claimable(BOB), 100, "Bob's claim");
    }

    function testOnlyASurplusIsReturnedAndOnlyWithinTheLimit() public {
        token.mint(address(vault), 1200);
        vm.expectRevert(MoveLimit.OverLimit.selector);
        asOperator().returnSurplus(newId(), ANN, 1001);
        asOperator().returnSurplus(newId(), ANN, 1000);
        skip(PERIOD);
        vm.expectRevert(Vault.NoSurplus.selector);
        asOperator().returnSurplus(newId(), ANN, 201);
        vm.assertEq(vault.claimable(ANN), 1000, "Ann's claim");
    }

    function testAShortVaultPaysWhatItHas() public {
        asOperator().setAside(newId(), TABLE, ANN, 5000);
        token.destroy(address(vault), 200);
        asPlayer(ANN).claim();
        vm.assertEq(token.balanceOf(ANN), 4900, "Ann's wallet");
        vm.assertEq(vault.claimable(ANN), 100, "Ann's claim");
    }

    function testHeldMoneyIsPaidOnlyByItsRelease() public {
        vm.expectRevert(Books.PoolTooSmall.selector);
        asOperator().hold(newId(), TABLE, 5101);
        asOperator().hold(newId(), TABLE, 5100);
        vm.expectRevert(Books.PoolTooSmall.selector);
        asOperator().settle(newId(), TABLE, BOB, 1);

        record(1, -50, 45);
        vm.expectRevert(Vault.WrongSplit.selector);
        asOperator().releaseHold(newId(), TABLE, 5101, pair(ANN, BOB), pair(4950, 145));
        asOperator().releaseHold(newId(), TABLE, 5100, pair(ANN, BOB), pair(4950, 145));
        vm.assertEq(vault.claimable(BOB), 145, "Bob's claim");
        vm.assertEq(vault.claimable(OWNER), 5, "the owner's claim");
    }

    function testATableClosesWithOnlyRakeInItsPool() public {
        record(1, -7, 0);
        asOperator().settle(newId(), TABLE, ANN, 4993);
        vm.expectRevert(Vault.NotEmpty.selector);
        asOperator().closeTable(newId(), TABLE);
        asOperator().settle(newId(), TABLE, BOB, 100);
        asOperator().closeTable(newId(), TABLE);
        asOperator().collectRake(newId(), TABLE, 7);
        vm.assertEq(vault.claimable(OWNER), 7, "the owner's claim");
        require(tableOf(TABLE).status == Books.Status.Closed, "status");
    }

    function testAClaimTakenByItsOwnerIsNotPaidAgain(uint8 early, uint8 late) public {
        asOperator().setAside(newId(), TABLE, ANN, early);
        asPlayer(ANN).claim();
        vm.assertEq(token.balanceOf(ANN), early, "Ann's wallet after her own claim");
        asOperator().setAside(newId(), TABLE, ANN, late);

        asOperator().payClaim(newId(), ANN, late);
        asOperator().payClaim(newId(), ANN, early);
        vm.expectRevert(Books.BalanceTooSmall.selector);
        asOperator().payClaim(newId(), ANN, 1);
        vm.assertEq(token.balanceOf(ANN), uint256(early) + late, "Ann's wallet");
    }
}
