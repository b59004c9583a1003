// What a Jupyter page says about itself.

interface PageConfig {
  baseUrl?: string;
  hubUser?: string;
  appUrl?: string;
}

export function pageConfig(): PageConfig {
  try {
    return JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "") ?? {};
  } catch {
    return {};
  }
}

export const isVoila = (): boolean => pageConfig().appUrl === "voila/";

/**
 * Names whoever is using this page. All the users of a JupyterHub share one origin, and so one
 * storage when they take turns at a computer. The user who is logged in counts, and not the
 * owner of the server that is being visited.
 */
export function visitor({ baseUrl, hubUser }: PageConfig, path: string): string {
  const [, hub = "", owner] = /^(.*?)\/user\/([^/]+)\//.exec(baseUrl ?? path) ?? [];
  const user = hubUser ? encodeURIComponent(hubUser).replaceAll("%40", "@") : owner;
  return user ? `${hub}/user/${user}/` : (baseUrl ?? "/");
}
