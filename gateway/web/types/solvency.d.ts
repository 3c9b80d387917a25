// The body of GET /api/solvency. Amounts are in a token's smallest units, in decimal.
declare namespace Wire {
  type SolvencyStatus = "solvent" | "unchecked" | "immovable" | "short";

  interface Token { network: string; token: string; decimals: number }
  interface Owed { pools: string; rake: string; claims: string; holds: string; waiting: string; total: string }
  interface Holdings { owed: Owed; tokens: string; shortfall: string }

  interface VaultTerms {
    version: number; owner: string; operator: string; paused: boolean; stopped: boolean;
    move_limit?: string; move_period_seconds?: number; answer_seconds?: number; record_seconds?: number;
  }

  interface Reserve extends Token, Partial<Holdings> {
    address: string; status: SolvencyStatus; reason?: string; block?: number; terms?: VaultTerms;
  }

  interface BankSolvency {
    bank: string; status: SolvencyStatus; reason?: string; held_by: "contract" | "operator"; checked_at?: string;
    totals: (Token & Holdings)[]; reserves: Reserve[];
  }
}
