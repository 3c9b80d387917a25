// SPDX-License-Identifier: MIT
pragma solidity 0.8.37;

import {ERC20} from "@openzeppelin/contracts/token/ERC20/ERC20.sol";

/// @title A worthless token for local chains. Anyone can mint it, and block anyone.
/// @notice Like USDC it has six decimals, and refuses a transfer from or to a blocked address.
contract TestToken is ERC20("Pitboss Test Token", "TEST") {
    mapping(address => bool) public blocked;

    error Blocked(address account);

    function decimals() public pure override returns (uint8) {
        return 6;
    }

    function mint(address to, uint256 amount) external {
        _mint(to, amount);
    }

    function setBlocked(address account, bool isBlocked) external {
        blocked[account] = isBlocked;
    }

    function _update(address from, address to, uint256 amount) internal virtual override {
        require(!blocked[from], Blocked(from));
        require(!blocked[to], Blocked(to));
        super._update(from, to, amount);
    }
}
