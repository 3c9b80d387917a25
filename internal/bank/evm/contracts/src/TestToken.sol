// SPDX-License-Identifier: MIT
pragma solidity 0.8.37;

import {ERC20} from "@openzeppelin/contracts/token/ERC20/ERC20.sol";

/// @title A worthless token for local chains. Anyone can mint it, pause it, and block anyone.
/// @notice Like USDC it has six decimals, and refuses every transfer while it is paused, and one from or
/// to a blocked address at any time.
contract TestToken is ERC20("Pitboss Test Token", "TEST") {
    mapping(address => bool) public blocked;
    bool public paused;

    error Blocked(address account);
    error Paused();

    function decimals() public pure override returns (uint8) {
        return 6;
    }

    function mint(address to, uint256 amount) external {
        super._update(address(0), to, amount);
    }

    /// @notice Takes tokens from their holder, as an issuer can.
    function destroy(address holder, uint256 amount) external {
        super._update(holder, address(0), amount);
    }

    function setBlocked(address account, bool isBlocked) external {
        blocked[account] = isBlocked;
    }

    function setPaused(bool isPaused) external {
        paused = isPaused;
    }

    function _update(address from, address to, uint256 amount) internal virtual override {
        require(!paused, Paused());
        require(!blocked[from], Blocked(from));
        require(!blocked[to], Blocked(to));
        super._update(from, to, amount);
    }
}
