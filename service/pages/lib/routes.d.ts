// What each route takes and gives, worked out from the generated schema. `Base` is the start of a client's paths.
import type { paths } from "#schema";

export type Method = "get" | "post" | "patch" | "delete";

type Offering<M extends Method> = { [P in keyof paths]: paths[P][M] extends undefined ? never : P }[keyof paths];
type After<Path, Base extends string> = Path extends `${Base}${infer Rest}` ? Rest : never;

/** The rest of each path under `Base` that has this method. */
export type Route<Base extends string, M extends Method> = After<Offering<M>, Base>;

type Operation<Path, M extends Method> = Path extends keyof paths ? paths[Path][M] : never;
type Json<Message> = Message extends { content: { "application/json": infer Value } } ? Value : never;

export type Body<Path, M extends Method> =
  Operation<Path, M> extends { requestBody: infer Request }
    ? Json<Request>
    : Operation<Path, M> extends { requestBody?: infer Request }
      ? Json<Request> | undefined
      : never;

export type Query<Path, M extends Method> =
  Operation<Path, M> extends { parameters: { query?: infer Given } } ? Given : never;

export type Answer<Path, M extends Method> =
  Operation<Path, M> extends { responses: infer All } ? Json<All[keyof All & (200 | 201 | 202)]> : never;

type Blanks<Rest> = Rest extends `${string}{${infer Name}}${infer More}` ? Name | Blanks<More> : never;
type Extras<Path, M extends Method> = {
  query?: Query<Path, M>;
  signal?: AbortSignal;
  queued?: boolean;
  slow?: boolean;
};

/** A call's last argument. It is required where the route has blanks, such as `{n}`, for `path` to fill. */
export type Options<Base extends string, Rest extends string, M extends Method> = [Blanks<Rest>] extends [never]
  ? [options?: Extras<`${Base}${Rest}`, M>]
  : [options: Extras<`${Base}${Rest}`, M> & { path: Record<Blanks<Rest>, string | number> }];
