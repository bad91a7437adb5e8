// The linear model of joint.stan with the missing values integrated out: the observed part of
// each row is multivariate normal, and rows that lack the same values share one factorisation.
data {
  int n;
  int p;
  matrix[n, p] x; // 0 where missing
  vector[n] y;
  int patterns;
  array[patterns] int pattern_rows; // the rows are sorted by pattern
  array[patterns] int seen_count;
  array[patterns, p + 1] int seen; // the observed columns, y being p + 1, padded with 1
}
transformed data {
  matrix[p + 1, n] z = append_col(x, y)';
}
parameters {
  real intercept;
  vector[p] w;
  real<lower=0> sigma;
  vector[(p * (p + 1)) %/% 2] b;
  vector<lower=0>[p] s;
}
model {
  matrix[p + 1, p + 1] links = identity_matrix(p + 1);
  vector[p + 1] shift;
  int at = 1;
  for (j in 1 : p) {
    shift[j] = b[at];
    for (i in 1 : (j - 1)) links[j, i] = -b[at + i];
    at += j;
  }
  shift[p + 1] = intercept;
  links[p + 1, 1 : p] = -w';
  vector[p + 1] mu = mdivide_left_tri_low(links, shift);
  matrix[p + 1, p + 1] covariance = tcrossprod(mdivide_left_tri_low(links, diag_matrix(append_row(s, sigma))));

  intercept ~ normal(0, 2.5);
  w ~ normal(0, 2.5);
  sigma ~ exponential(1);
  b ~ std_normal();
  target += -sum(s + 0.025 ./ square(s));
  at = 1;
  for (g in 1 : patterns) {
    int m = pattern_rows[g];
    array[seen_count[g]] int o = seen[g, 1 : seen_count[g]];
    matrix[seen_count[g], seen_count[g]] root = cholesky_decompose(covariance[o, o]);
    target += -m * sum(log(diagonal(root)))
              - 0.5 * dot_self(to_vector(mdivide_left_tri_low(root, z[o, at : (at + m - 1)] - rep_matrix(mu[o], m))));
    at += m;
  }
}
