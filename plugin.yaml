# The layer that DSH adds to a profile. Settings go in the profile's own patch file: see docs/configuration.md.
- insert:
    - id: tool-search
      name: dsh-tool-search
    - id: tool-search-invariant
      name: dsh-tool-search/invariant
