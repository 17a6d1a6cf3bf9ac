// The API's schemas. `npm run api-types` generates them from docs/openapi.json.

export type * from "../generated/api";
