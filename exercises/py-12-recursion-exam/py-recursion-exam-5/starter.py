def unstick(text):
    # Write your code here.
    return text


print(unstick("{{typed}}"))
