// How a line ended, in words.
import { other } from "./pieces";
import { DRAW, type TreeNode, WIN } from "./tree";

/** "Dark wins: light resigned", for a line that ended off the board. */
export function declaredAt(node: TreeNode): string | null {
  const { declared } = node.data;
  if (!declared || node.next) return null;
  if (declared.result === DRAW)
    return /^\d+ turns$/.test(declared.termination ?? "")
      ? `Drawn: ${declared.termination}`
      : "Drawn by agreement";
  const winner = declared.result === WIN.dark ? "dark" : "light";
  const how = declared.termination ?? "resignation";
  const reason = how.toLowerCase() === "resignation" ? `${other(winner)} resigned` : how;
  return `${winner === "dark" ? "Dark" : "Light"} wins: ${reason}`;
}
