#!/usr/bin/env node
// Stands in for the solc program, so that forge compiles with npm's pinned build and downloads none.
if (process.argv.includes("--version")) {
  console.log(`solc, the solidity compiler commandline interface\nVersion: ${require("solc/package.json").version}`);
} else {
  process.stdout.write(require("solc").compile(require("node:fs").readFileSync(0, "utf8")));
}
