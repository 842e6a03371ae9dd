# Remakes data/lme4.csv:
#   build/tests/mixed/test-mixed --write-designs FOLDER
#   Rscript tests/mixed/ask-lme4.R FOLDER > tests/mixed/data/lme4.csv
suppressMessages(library(lme4))

describe <- function(fit) c(as.data.frame(VarCorr(fit))$vcov, REMLcrit(fit))

# Where lme4's own REML criterion has risen by the 95% point of chi-squared.
interval <- function(fit, rows) {
  criterion <- lmer(y0 ~ (1 | writer), rows, devFunOnly = TRUE)
  limit <- REMLcrit(fit) + qchisq(0.95, 1)
  excess <- function(icc) criterion(sqrt(icc / (1 - icc))) - limit
  best <- unname(getME(fit, "theta")^2 / (1 + getME(fit, "theta")^2))
  c(if (excess(0) <= 0) 0 else uniroot(excess, c(0, best), tol = 1e-10)$root,
    uniroot(excess, c(best, 1 - 1e-7), tol = 1e-10)$root)
}

cat(sprintf("# lme4 %s, with its default optimiser, through ask-lme4.R\n", packageVersion("lme4")))
cat("null_writer,null_residual,null_criterion,icc_lower,icc_upper,writer,residual,criterion,",
    "school_b,se,genre_y,se,genre_z,se,mean_school_a,se\n", sep = "")
for (path in list.files(commandArgs(TRUE)[1], full.names = TRUE)) {
  rows <- na.omit(read.csv(path))
  rows <- rows[ave(rows$y0, rows$writer, FUN = length) >= 2, ]
  null <- suppressMessages(lmer(y0 ~ (1 | writer), rows))
  full <- suppressMessages(lmer(y0 ~ school + genre + (1 | writer), rows))
  weights <- c(1, 0, 1 / 3, 1 / 3)
  answers <- c(describe(null), interval(null, rows), describe(full), t(coef(summary(full))[-1, 1:2]),
               sum(weights * fixef(full)), sqrt(sum(weights * (as.matrix(vcov(full)) %*% weights))))
  digits <- replace(rep(6, 16), c(3, 8), 12)
  cat(paste(sprintf("%.*g", digits, answers), collapse = ","), "\n", sep = "")
}
