// SPDX-License-Identifier: MIT
pragma solidity 0.8.37;

import {Pausable} from "@openzeppelin/contracts/utils/Pausable.sol";
import {ReentrancyGuard} from "@openzeppelin/contracts/utils/ReentrancyGuard.sol";
import {TestTether} from "../src/TestTether.sol";
import {Books, Fixture, TestToken, Vault} from "./Fixture.sol";
import {HostileToken} from "./HostileToken.sol";

contract DepositsTest is Fixture {
    function setUp() public {
        deploy(new TestToken());
    }

    function refuse(bytes4 why, Invitation memory terms, bytes memory signature) private {
        vm.expectRevert(why);
        send(terms, signature);
    }

    function refuse(bytes4 why, Invitation memory terms) private {
        refuse(why, terms, sign(OPERATOR_KEY, terms));
    }

    function testOnlyTheInvitedPaymentIsTaken() public {
        approve(ANN, 100);
        approve(BOB, 100);
        Invitation memory t = invitation(TABLE, ANN, 5);
        bytes memory signature = sign(OPERATOR_KEY, t);

        bytes4 uninvited = Vault.NotInvited.selector;
        refuse(uninvited, t, sign(OPERATOR_KEY + 1, t));
        refuse(uninvited, Invitation("other", t.table, ANN, 5, t.expiresAt), signature);
        refuse(uninvited, Invitation(t.intent, "other", ANN, 5, t.expiresAt), signature);
        refuse(uninvited, Invitation(t.intent, t.table, BOB, 5, t.expiresAt), signature);
        refuse(uninvited, Invitation(t.intent, t.table, ANN, 6, t.expiresAt), signature);
        refuse(uninvited, Invitation(t.intent, t.table, ANN, 5, t.expiresAt + 1), signature);
        vm.expectRevert(Vault.NotPaid.selector);
        asOperator().acceptDeposit(newId(), t.intent);

        send(t, signature);
        vm.assertEq(tableOf(TABLE).pool, 0, "pool before the payment is accepted");
        asOperator().acceptDeposit(newId(), t.intent);
        refuse(Vault.AlreadyPaid.selector, t);
        vm.expectRevert(Vault.NotPaid.selector);
        asOperator().returnDeposit(newId(), t.intent);
        vm.assertEq(accountOf(TABLE, ANN).balance, 5, "Ann's balance");
    }

    function testAnInvitationIsForOneVaultOnOneChain() public {
        Invitation memory terms = invitation(TABLE, ANN, 5);
        bytes memory signature = sign(OPERATOR_KEY, terms);
        Vault first = vault;
        deploy(token);
        refuse(Vault.NotInvited.selector, terms, signature);

        vault = first;
        vm.chainId(2);
        refuse(Vault.NotInvited.selector, terms, signature);
    }

    function testAnInvitationExpires() public {
        approve(ANN, 10);
        Invitation memory inTime = invitation(TABLE, ANN, 5);
        Invitation memory late = invitation(TABLE, ANN, 5);
        vm.warp(inTime.expiresAt);
        send(inTime, sign(OPERATOR_KEY, inTime));
        skip(1);
        refuse(Vault.InvitationExpired.selector, late);
    }

    function testNothingIsPaidIntoAVaultInTrouble() public {
        buyIn(BOB, 10);
        approve(ANN, 5);
        Invitation memory terms = invitation(TABLE, ANN, 5);

        token.destroy(address(vault), 1);
        refuse(Vault.Shortfall.selector, terms);
        token.mint(address(vault), 1);

        asOwner().pause();
        refuse(Pausable.EnforcedPause.selector, terms);
        asOwner().unpause();

        asOwner().setOperator(BOB);
        refuse(Vault.NotInvited.selector, terms);
        asOwner().setOperator(operator);

        asPlayer(BOB).requestExit(TABLE);
        skip(ANSWER_TIME + 1);
        vault.stop(TABLE, BOB);
        refuse(Vault.IsStopped.selector, invitation(TABLE, ANN, 5));
    }

    function testAPayerTakesBackWhatWasNeverAccepted() public {
        bytes16 ignored = pay(ANN, 5);
        bytes16 accepted = pay(ANN, 7);
        asOperator().acceptDeposit(newId(), accepted);
        skip(2 minutes + 1 hours);
        vm.expectRevert(Vault.TooEarly.selector);
        asPlayer(ANN).takeBack(ignored);

        skip(1);
        vm.expectRevert(Vault.NotPayer.selector);
        asPlayer(BOB).takeBack(ignored);
        vm.expectRevert(Vault.NotPaid.selector);
        asPlayer(ANN).takeBack(accepted);
        asPlayer(ANN).takeBack(ignored);

        vm.expectRevert(Vault.NotPaid.selector);
        asPlayer(ANN).takeBack(ignored);
        vm.expectRevert(Vault.NotPaid.selector);
        asOperator().acceptDeposit(newId(), ignored);
        vm.assertEq(token.balanceOf(ANN), 5, "Ann's wallet");
    }

    function testADistantDeadlineDoesNotLockAPayment() public {
        approve(ANN, 5);
        Invitation memory terms = Invitation(newId(), TABLE, ANN, 5, type(uint40).max);
        send(terms, sign(OPERATOR_KEY, terms));
        asOwner().pause();
        skip(2 hours + 1);
        asPlayer(ANN).takeBack(terms.intent);
        vm.assertEq(token.balanceOf(ANN), 5, "Ann's wallet");
    }

    function testATokenThatTakesAFeeOrCallsBackIsRefused() public {
        HostileToken hostile = new HostileToken();
        deploy(hostile);
        approve(ANN, 5);

        hostile.setTakesFee(true);
        refuse(Vault.InexactTransfer.selector, invitation(TABLE, ANN, 5));
        hostile.setTakesFee(false);

        hostile.setHook(address(vault), abi.encodeCall(vault.claim, ()));
        refuse(ReentrancyGuard.ReentrancyGuardReentrantCall.selector, invitation(TABLE, ANN, 5));
    }

    function testATokenWithTheWaysOfUsdtGoesInAndOut() public {
        deploy(TestToken(address(new TestTether())));
        buyIn(ANN, 5);
        token.setBlocked(address(vault), true);
        vm.expectRevert(Vault.TransferRefused.selector);
        asOperator().settle(newId(), TABLE, ANN, 5);

        token.setBlocked(address(vault), false);
        asOperator().settle(newId(), TABLE, ANN, 5);
        vm.assertEq(token.balanceOf(ANN), 5, "Ann's wallet");
    }

    function testListsComeInPages() public {
        pay(ANN, 1);
        bytes16 second = pay(BOB, 2);
        bytes16 third = pay(ANN, 3);

        (bytes16[] memory ids, Books.Deposit[] memory entries) = vault.listDeposits(1, 1);
        require(ids.length == 1 && ids[0] == second && entries[0].payer == BOB, "the second deposit");
        (ids, entries) = vault.listDepositsOf(ANN, 1, type(uint256).max);
        require(ids.length == 1 && ids[0] == third && entries[0].amount == 3, "Ann's second deposit");
        (ids,) = vault.listDeposits(4, 10);
        vm.assertEq(ids.length, 0, "deposits past the end");
    }
}
