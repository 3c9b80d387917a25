// SPDX-License-Identifier: MIT
pragma solidity 0.8.37;

import {MoveLimit} from "../src/MoveLimit.sol";
import {Fixture, TestToken, Vault} from "./Fixture.sol";

contract ExitTest is Fixture {
    function setUp() public {
        deploy(new TestToken());
        buyIn(ANN, 500);
        buyIn(BOB, 500);
    }

    function leave(address player) private {
        vault.release(TABLE, player);
        asPlayer(player).claim();
    }

    function testEveryoneLeavesWithTheirRecordedBalanceWhenTheOperatorIsGone() public {
        record(1, -200, 190);
        bytes16 unaccepted = pay(ANN, 30);
        asPlayer(BOB).requestExit(TABLE);
        skip(ANSWER_TIME);
        vm.expectRevert(Vault.TooEarly.selector);
        vault.stop(TABLE, BOB);
        vm.expectRevert(Vault.NotStopped.selector);
        vault.release(TABLE, BOB);
        vm.expectRevert(Vault.NotStopped.selector);
        vault.releaseRake(TABLE);

        skip(1);
        vault.stop(TABLE, BOB);
        leave(ANN);
        leave(BOB);
        leave(BOB);
        asPlayer(ANN).takeBack(unaccepted);
        vault.releaseRake(TABLE);
        asOwner().claim();

        vm.assertEq(token.balanceOf(ANN), 330, "Ann's wallet");
        vm.assertEq(token.balanceOf(BOB), 690, "Bob's wallet");
        vm.assertEq(token.balanceOf(OWNER), 10, "the owner's wallet");
    }

    /// Ann has a loss that is not recorded yet, and asks to leave with her 500.
    function testAnAnswerKeepsALoserFromAnOldBalance(uint16 lost) public {
        lost %= 501;
        asPlayer(ANN).requestExit(TABLE);
        skip(ANSWER_TIME);
        record(1, -int104(uint104(lost)), int104(uint104(lost)));
        asOperator().settle(newId(), TABLE, ANN, 500 - lost);

        skip(ANSWER_TIME);
        vm.expectRevert(Vault.NotRequested.selector);
        vault.stop(TABLE, ANN);
        vm.assertEq(token.balanceOf(ANN), 500 - lost, "Ann's wallet");
    }

    function testABlockedPlayerCannotMakeAnAnswerFail() public {
        token.setBlocked(ANN, true);
        asPlayer(ANN).requestExit(TABLE);
        asOperator().setAside(newId(), TABLE, ANN, 500);
        vm.assertEq(accountOf(TABLE, ANN).answerBy, 0, "the request's deadline");
    }

    function testOnlyAnEmptyBalanceIsAnAnswer() public {
        asPlayer(ANN).requestExit(TABLE);
        record(1, 1, -1);
        asOperator().settle(newId(), TABLE, ANN, 500);
        buyIn(ANN, 5);
        asOperator().hold(newId(), TABLE, 505);
        skip(ANSWER_TIME + 1);

        vault.stop(TABLE, ANN);
        leave(ANN);
        vm.assertEq(token.balanceOf(ANN), 506, "Ann's wallet");
    }

    function testAPauseAndANewOperatorDelayNobody() public {
        asOperator().setAside(newId(), TABLE, BOB, 100);
        asOwner().pause();
        asPlayer(BOB).claim();
        asPlayer(ANN).requestExit(TABLE);
        skip(ANSWER_TIME);
        asOwner().unpause();
        asOwner().setOperator(OWNER);
        asOwner().pause();
        skip(1);

        vault.stop(TABLE, ANN);
        leave(ANN);
        leave(BOB);
        vm.assertEq(token.balanceOf(ANN), 500, "Ann's wallet");
        vm.assertEq(token.balanceOf(BOB), 500, "Bob's wallet");
    }

    function testOnlyAPlayerWithMoneyAsksAndOnlyOnce() public {
        vm.expectRevert(Vault.NothingToLeaveWith.selector);
        asOperator().requestExit(TABLE);
        vm.expectRevert(Vault.NotRequested.selector);
        vault.stop(TABLE, ANN);
        asPlayer(ANN).requestExit(TABLE);
        vm.expectRevert(Vault.AlreadyRequested.selector);
        asPlayer(ANN).requestExit(TABLE);
    }

    function testNoVaultHasTermsThatDefeatTheWayOut() public {
        refuseTerms(Vault.BadAnswerTime.selector, LIMIT, 1 hours, 30 days + 1);
        refuseTerms(Vault.BadAnswerTime.selector, LIMIT, 1 hours, 1 days - 1);
        refuseTerms(MoveLimit.BadLimit.selector, LIMIT, 12 hours + 1, 1 days);
        refuseTerms(MoveLimit.BadLimit.selector, LIMIT, 0, 1 days);
        refuseTerms(MoveLimit.BadLimit.selector, 0, 1 hours, 1 days);
    }

    function refuseTerms(bytes4 why, uint96 limit, uint32 period, uint32 answerTime) private {
        try new Vault(token, OWNER, operator, limit, period, answerTime) {
            revert("the vault was deployed");
        } catch (bytes memory reason) {
            require(bytes4(reason) == why, "another reason");
        }
    }
}
