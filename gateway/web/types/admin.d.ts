// The bodies of package admin, with the fields that the operator page reads.
declare namespace Admin {
  interface Share { name: string; amount: number }
  interface TemporalUI { ui_url: string; namespace: string }
  interface Escape { table_id: string; workflow_id: string; reason: string; disposition?: string; split: Share[]; begun_at: string }
  interface Hold { hold_id: string; table_id: string; status: string; owed: number; pool: number; rake: number; stacks: Share[]; split: Share[]; opened_at: string }
  interface Action { at: string; who: string; what: string; why: string; result: number | null }

  interface Audit {
    ok: boolean; hands: number; transfers: number;
    issued: number; in_bankrolls: number; in_pools: number; in_claims: number; in_holds: number; in_prizes: number; with_house: number;
    chains?: { table_id: string; bank: string; error?: string }[] | null;
    solvency?: { bank: string; findings: { status: Wire.SolvencyStatus; message: string }[] }[];
    problems: { check: string; table_id?: string; tournament_id?: string; message: string }[];
  }
}
