# Puts a wrapper around a package's function, for the rest of this session.

# Replaces `name` in each of `homes` that has it.
rebind <- function(name, value, homes) {
  for (home in homes) {
    if (!exists(name, home, inherits = FALSE)) next
    unlockBinding(name, home)
    assign(name, value, home)
  }
}

# Replaces a package's function, wherever R would find it, by `change(function)`.
alter <- function(package, name, change) {
  force(change)
  force(name)
  replace <- function(...) {
    namespace <- asNamespace(package)
    original <- namespace[[name]]
    if (!is.function(original)) return()
    importers <- lapply(c("stats", getNamespaceUsers(package)), function(user) {
      parent.env(asNamespace(user))
    })
    attached <- lapply(intersect(paste0("package:", package), search()), as.environment)
    methods <- lapply(c(baseenv(), namespace), `[[`, ".__S3MethodsTable__.")
    changed <- change(original)
    rebind(name, changed, c(namespace, attached, importers, methods))
  }
  if (isNamespaceLoaded(package)) replace() else setHook(packageEvent(package, "onLoad"), replace)
}

# `around(run, call, caller)` gets the call, the frame that made it, and a function that makes it.
observe <- function(package, name, around) {
  force(around)
  alter(package, name, function(original) {
    intercept <- function(call, caller) {
      # Compiling the observers would take longer than they ever run.
      level <- compiler::enableJIT(0L)
      on.exit(compiler::enableJIT(level))
      # The same call, under the same name, so that match.call() and formulas work as before.
      own <- list2env(structure(list(original), names = name), parent = caller)
      run <- function() {
        # An argument may assign, as in eigen(S <- cov(x)).
        on.exit(list2env(mget(setdiff(names(own), name), own), caller))
        eval(as.call(c(as.name(name), as.list(call)[-1L])), own)
      }
      around(run, call, caller)
    }
    wrapper <- function(...) intercept(sys.call(), parent.frame())
    environment(wrapper) <- list2env(list(intercept = intercept), parent = asNamespace(package))
    wrapper
  })
}
