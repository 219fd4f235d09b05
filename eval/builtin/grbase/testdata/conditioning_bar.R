# A bar joins the whole terms beside it, so it distributes over parentheses.
parents("c", dag(~c|(a + b)))
children("a", dag(~(c + d)|a))
is_dag(dag(~d|(a + b):c))
ecount(dag(~d|(a + b):c))
ecount(dag(~a + b|a + c|a:b))
