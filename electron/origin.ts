export const SCHEME = 'app';
const HOST = 'aggscope';

export const PAGE_URL = `${SCHEME}://${HOST}/_app/`;

/** Node gives this scheme the origin `null`, as it does `data:` and `file:`, so the parts are compared. */
export function isOwn(address: string | undefined): boolean {
  const url = URL.parse(address ?? '');
  return url?.protocol === `${SCHEME}:` && url.host === HOST;
}

/** Passes on the requests of our own page, and those that Electron itself starts, which name no initiator. */
export function ownRequestsOnly(handler: (request: Request) => Promise<Response>) {
  return async (request: Request & { initiatorOrigin?: string }): Promise<Response> => {
    const { url, initiatorOrigin = url } = request;
    return isOwn(url) && isOwn(initiatorOrigin) ? handler(request) : new Response(null, { status: 403 });
  };
}
