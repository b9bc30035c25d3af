@id("role")
permit (principal is User, action in [Action::"approve", Action::"reject", Action::"waive"], resource)
when { principal.roles.containsAny(resource.roles) };

@id("limit")
forbid (principal is User, action == Action::"approve", resource)
when { principal has limit && resource.amount > principal.limit };

@id("preparing")
permit (principal, action in [Action::"supply", Action::"correct"], resource);

@id("colleague")
permit (
  principal,
  action in [Action::"read", Action::"export", Action::"submit", Action::"prepare", Action::"stop", Action::"set_budget"],
  resource
)
when { principal.roles.containsAny(resource.roles) }
unless { resource has team && !principal.teams.contains(resource.team) };

@id("involved")
permit (principal, action in [Action::"read", Action::"prepare", Action::"stop"], resource)
when { resource.involved }
unless { resource has team && !principal.teams.contains(resource.team) };

@id("auditor")
permit (principal, action in [Action::"read", Action::"export", Action::"audit", Action::"inspect"], resource)
when { principal.roles.contains("auditor") }
unless { context.delegated };

@id("administrator")
permit (principal, action in [Action::"audit", Action::"inspect", Action::"administer"], resource)
when { principal.administrator };
